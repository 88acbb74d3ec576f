"""A large tournament on a real server, beside pyskat and tenfold: python -m benchmarks.tournament"""

import argparse
import os
import tempfile
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations
from pathlib import Path
from random import Random
from statistics import median

from benchmarks import pyskat
from benchmarks.service import Installation
from benchmarks.stopwatch import Stopwatch

PLAYERS, SERIES, LOOKS = 1000, 6, 9

FIGURES: dict[str, tuple[str, Callable[[Sequence[float]], float]]] = {
    "seat": ("Seating a series, the slowest", max),
    "enter": ("Entering all results", sum),
    "page": ("Standings page, median", median),
    "api": ("Full standings by API, median", median),
}


def _column(dice: Random) -> dict[str, int]:
    return {"points": dice.randint(250, 600), "won": dice.randint(7, 10), "lost": dice.randint(0, 2)}


def _run(folder: Path, count: int) -> Stopwatch:
    watch, dice = Stopwatch(), Random(1)
    met: Counter[frozenset[str]] = Counter()
    with Installation(folder).serve() as service:
        browser, app = service.sign_up("Bench", os.urandom(8).hex()), service.api("Bench")
        service.wait_for_the_experts()
        club = app.post("clubs", json={"name": "Benchmark"}).json()["id"]
        players = [
            app.post(f"clubs/{club}/players", json={"name": f"Player {at}"}).json()["id"]
            for at in range(count)
        ]
        new = {"club": club, "name": "Benchmark", "game": "skat", "players": players}
        event = f"events/{app.post('events', json=new).json()['id']}"
        for _series in range(SERIES):
            for table in watch.time("seat", app.post, f"{event}/series", json={"seating": "draw"}).json()[
                "tables"
            ]:
                met.update(map(frozenset, combinations(table["players"], 2)))
                totals, seats = (
                    f"sheets/{table['sheet']}/totals",
                    [_column(dice) for _player in table["players"]],
                )
                sheet = watch.time("enter", app.put, totals, json={"key": "first", "seats": seats}).json()
        for look in range(LOOKS):
            for name, get in (("page", partial(browser.get, f"/{event}")), ("api", partial(app.get, event))):
                correction = {
                    "key": f"{name}{look}",
                    "version": sheet["version"],
                    "seats": [_column(dice) for _seat in seats],
                }
                sheet = app.put(totals, json=correction).raise_for_status().json()
                answer = watch.time(name, get)
    repeated = sum(times > 1 for times in met.values())
    rows, size = len(answer.json()["standings"]), watch.size["page"] / 1000
    print(f"{count} players: {rows} rows, {repeated} repeated pairs, a page of {size:.0f} kB")
    return watch


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pyskat", type=Path, help="its command; by default it is installed from PyPI")
    parser.add_argument("--small", action="store_true", help="leave out the run at ten times the size")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        folder = partial(tempfile.mkdtemp, dir=temporary)
        command = options.pyskat or pyskat.install(Path(folder()))
        theirs = pyskat.run(command, Path(folder()), PLAYERS, SERIES, partial(_column, Random(1)))
        print(f"pyskat: a page of {theirs.size['page'] / 1000:.0f} kB")
        ours = _run(Path(folder()), PLAYERS)
        large = None if options.small else _run(Path(folder()), 10 * PLAYERS)
    for kind, (label, summary) in FIGURES.items():
        own, other = summary(ours.seconds[kind]), summary(theirs.seconds[kind])
        line = f"{label:<31} {own:7.3f} s, pyskat {other:7.3f} s ({other / own:5.1f} times as long)"
        print(line + (f", tenfold field {summary(large.seconds[kind]) / own:4.1f} times" if large else ""))


if __name__ == "__main__":
    main()
