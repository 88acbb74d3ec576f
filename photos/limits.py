"""Limits of the files that are read, and of the pictures that are kept."""

from datetime import timedelta

MEGABYTE = 1024 * 1024
MOST_MEGABYTES = 30
MOST_MEGAPIXELS = 65
MOST_PAGES = 100
MOST_DEALS = 200  # with those that a person adds

# For the process that opens and reads a file.
MEMORY = 1024 * MEGABYTE
SECONDS = 120

READ_SIDE = 3000  # pixels; the reader needs no more
KEPT_SIZE = (1200, 2400)
MOST_KEPT_BYTES = 400_000  # a usual picture has a third of it

KEPT_FOR = timedelta(days=60)
MOST_OF_A_CLUB = 2000
MOST_UNREAD = 200  # of a club
MOST_OF_A_SHEET = 10
