"""A club's whole data as one file. docs/exporting.md describes the format."""
