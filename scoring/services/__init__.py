"""Every change to a sheet, for pages and API alike."""
