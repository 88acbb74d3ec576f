"""What a club's feed costs a save, and what reading it costs: `python -m benchmarks.feed`."""

import os
import tempfile
import time
from collections.abc import Callable
from statistics import median
from unittest.mock import patch

from stammtisch.cli import set_up_django

SHEETS, SAVES = 10_000, 450


def cpu_ms(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return (time.process_time() - start) * 1000


def measure() -> None:
    from functools import partial

    from clubs.feed import changes_since
    from clubs.models import Club, Player
    from engine.skat.rules import Rules
    from scoring.services.deals import enter_deal
    from scoring.services.sheets import blank_sheet, create_sheets

    club = Club.objects.create(name="Benchmark")
    players = [each.pk for each in Player.objects.bulk_create(Player(club=club, name=name) for name in "ABC")]
    sheets = [blank_sheet(club, Rules(), 3, length=None) for _sheet in range(SHEETS)]
    create_sheets([(sheet, players) for sheet in sheets])
    cursor, pages, more = 0, 0, True

    def catch_up() -> None:
        nonlocal cursor, pages, more
        more = True
        while more:
            _results, cursor, more = changes_since(club, cursor, 1000)
            pages += 1

    print(f"First reading of {SHEETS:,} sheets: {cpu_ms(catch_up):.0f} ms in {pages} pages")
    saves: dict[str, list[float]] = {"with its notice": [], "without": [], "Reading it from the feed": []}
    save = partial(enter_deal, author=None, number=1, key="k", facts={"game": "passed"})
    for at in range(SAVES):
        saves["with its notice"].append(cpu_ms(partial(save, sheets[2 * at])))
        saves["Reading it from the feed"].append(cpu_ms(catch_up))
        with patch("clubs.models._record"):
            saves["without"].append(cpu_ms(partial(save, sheets[2 * at + 1])))
    print("Saving a deal", *(f"{name}: {median(each):.2f} ms." for name, each in saves.items()))
    print(f"Asking when nothing is new: {median(cpu_ms(catch_up) for _poll in range(SAVES)):.2f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["STAMMTISCH_DATA"] = folder
        os.environ.pop("DATABASE_URL", None)
        set_up_django()
        from stammtisch.commands.start import open_database

        open_database()
        measure()
