"""For the commands that answer each line of a file."""

import sys
from collections.abc import Iterator
from pathlib import Path

from stammtisch.commands.console import gettext as _


def numbered_lines(file: Path) -> Iterator[tuple[int, str]]:
    """Without the blank ones. Exits with status 2 if the file cannot be read."""
    try:
        # Names may be in any encoding; moves and cards are ASCII.
        with file.open(encoding="utf-8-sig", errors="replace") as lines:
            yield from ((number, line) for number, line in enumerate(lines, 1) if line.strip())
    except OSError as error:
        message = _("%(file)s cannot be read: %(cause)s")
        print(message % {"file": file, "cause": error.strerror}, file=sys.stderr)
        sys.exit(2)
