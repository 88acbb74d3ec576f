"""Every change that an import makes, for pages and API alike."""
