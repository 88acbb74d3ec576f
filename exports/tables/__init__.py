"""Every table that can be downloaded, as a Grid."""
