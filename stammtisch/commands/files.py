"""For the commands that read a file or standard input, and need no database."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NoReturn

from stammtisch.commands.console import gettext as _


def give_up(message: str) -> NoReturn:
    """Status 2 means that the input cannot be read, while 1 is left for what is found in it."""
    print(message, file=sys.stderr)
    sys.exit(2)


def cannot_read(file: Path, cause: object) -> NoReturn:
    give_up(_("%(file)s cannot be read: %(cause)s") % {"file": file, "cause": cause})


def numbered_lines(file: Path) -> Iterator[tuple[int, str]]:
    """Without the blank ones."""
    try:
        # Names may be in any encoding; moves and cards are ASCII.
        with file.open(encoding="utf-8-sig", errors="replace") as lines:
            yield from ((number, line) for number, line in enumerate(lines, 1) if line.strip())
    except OSError as error:
        cannot_read(file, error.strerror)


def json_object(text: str | bytes) -> dict[str, Any] | None:
    """Returns None for any other JSON, and for what is no JSON at all."""
    try:
        found = json.loads(text)
    except (ValueError, RecursionError):
        return None
    return found if isinstance(found, dict) else None
