"""Measures start-up, saving a deal and memory, on a real server: python -m benchmarks.evening"""

import os
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from typing import Any

import httpx
import psutil

from benchmarks.service import Installation
from engine.skat.table import playing

SHEETS, SEATS, DEALS, STARTS = 20, 4, 48, 5

Save = Callable[[str, dict[str, Any]], httpx.Response]


def deals(dice: Random) -> Iterator[dict[str, Any]]:
    for number in range(1, DEALS + 1):
        yield {
            "number": number,
            "key": f"deal-{number}",
            "declarer": dice.choice(playing(SEATS, number)),
            "game": dice.choice(["diamonds", "hearts", "spades", "clubs", "grand"]),
            "matadors": dice.choice([1, 2, 3, 4, -1, -2]),
            "won": dice.random() < 0.8,
        }


def _milliseconds(api: httpx.Client, save: Save, status: int) -> list[float]:
    club = api.post("clubs", json={"name": "Benchmark"}).json()["id"]
    players = [api.post(f"clubs/{club}/players", json={"name": name}).json()["id"] for name in "ABCD"]
    new = {
        "club": club,
        "game": "skat",
        "players": players,
        "deals": DEALS,
        "rules": {"preset": "tournament"},
    }
    dice, times = Random(1), []
    for _sheet in range(SHEETS):
        sheet = api.post("sheets", json=new).json()["id"]
        for deal in deals(dice):
            start = time.perf_counter()
            response = save(sheet, deal)
            times.append(1000 * (time.perf_counter() - start))
            if response.status_code != status:
                raise RuntimeError(response.text)
    return times


def _report(name: str, times: list[float]) -> None:
    median, slow = statistics.median(times), statistics.quantiles(times, n=100)[98]
    print(f"{name:<42} median {median:5.1f} ms, 99% under {slow:5.1f} ms ({len(times)} deals)")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        installation = Installation(Path(folder))
        with installation.serve() as service:
            browser, api = service.sign_up("Bench", os.urandom(8).hex()), service.api("Bench")

            service.wait_for_the_experts()

            def by_api(sheet: str, deal: dict[str, Any]) -> httpx.Response:
                return api.post(f"sheets/{sheet}/deals", json=deal)

            def by_form(sheet: str, deal: dict[str, Any]) -> httpx.Response:
                return browser.post(f"/sheets/{sheet}", data=deal | {"won": "yes" if deal["won"] else "no"})

            _report("Save by API", _milliseconds(api, by_api, 201))
            _report("Save by form", _milliseconds(api, by_form, 302))
            browser.follow_redirects = True
            _report("Save by form, and fetch the updated page", _milliseconds(api, by_form, 200))
            memory = psutil.Process(service.process.pid).memory_info().rss
            print(f"{'Memory after all that':<42} {memory / 1e6:.0f} MB")
        starts = []
        for _start in range(STARTS):
            start = time.perf_counter()
            with installation.serve():
                starts.append(time.perf_counter() - start)
        print(f"{'A later start, until /healthz answers':<42} slowest of {STARTS}: {max(starts):.2f} s")


if __name__ == "__main__":
    main()
