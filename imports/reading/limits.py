"""Far above what a club brings: fifty years of a weekly table are 125,000 deals."""

MEGABYTE = 1024 * 1024
MOST_BYTES = 16 * MEGABYTE
MOST_UNPACKED = 200 * MEGABYTE
MOST_ROWS = 250_000
MOST_COLUMNS = 500
MOST_CELLS = 8_000_000
MOST_LISTS = 50_000
MOST_NAMES = 20_000
MOST_FINDINGS = 300_000
MOST_ANSWERS = 1000
MOST_POINTS = 100_000  # of one result
MOST_SHOWN = 200  # players, in a preview and with each answer
SAMPLE = 400  # rows, by which columns are judged
CELL_LENGTH = 300  # what is longer is a remark, and is cut

# For the process that opens a workbook.
WORKBOOK_MEMORY = 768 * MEGABYTE
WORKBOOK_SECONDS = 45
