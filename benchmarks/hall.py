"""A championship's hall on the embedded server, driven by Locust: python -m benchmarks.hall"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from typing import Any

import httpx
import psutil

from benchmarks.service import Installation

SERIES, SEATS = 6, 4
ARRIVALS = 25  # phones a second


def _championship(app: httpx.Client, tables: int) -> dict[str, Any]:
    """A public event whose last series has just been seated, so that its standings are at their widest."""
    dice, club = Random(1), app.post("clubs", json={"name": "Benchmark"}).json()["id"]
    names = (f"Player {number}" for number in range(SEATS * tables))
    players = [app.post(f"clubs/{club}/players", json={"name": name}).json()["id"] for name in names]
    new = {"club": club, "name": "Benchmark", "game": "skat", "players": players, "public": True}
    event = f"events/{app.post('events', json=new).json()['id']}"
    for number in range(1, SERIES + 1):
        seated = app.post(f"{event}/series", json={"seating": "draw"}).json()["tables"]
        for table in seated if number < SERIES else ():
            seats = [{"points": dice.randint(250, 600), "won": 9, "lost": 1} for _seat in range(SEATS)]
            app.put(f"sheets/{table['sheet']}/totals", json={"key": "k", "seats": seats}).raise_for_status()
    codes = [app.post(f"sheets/{table['sheet']}/table-code").json()["code"] for table in seated]
    page = app.get(app.base_url.join(f"/{event}")).text
    versions = int(re.findall(r'data-version="[\d.]+\.(\d+)"', page)[0])
    return {"event": f"/{event}", "codes": codes, "versions": versions}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=600)
    parser.add_argument("--tables", type=int, default=250)
    parser.add_argument("--phones", type=int, default=1000)
    parser.add_argument("--pace", type=int, default=30, help="seconds a deal; real tables take about 150")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Installation(Path(folder)).serve() as service:
        plan = Path(folder, "plan.json")
        plan.write_text(
            json.dumps(_championship(service.api("Bench"), options.tables) | {"pace": options.pace})
        )
        server, users = psutil.Process(service.process.pid), options.tables + options.phones + 1
        service.wait_for_the_experts()
        locust = [
            *(sys.executable, "-m", "locust", "--headless", "--only-summary", "--loglevel=WARNING"),
            *(f"--locustfile={Path(__file__).with_name('hall_users.py')}", f"--host={service.url}"),
            *(
                f"--users={users}",
                f"--spawn-rate={ARRIVALS}",
                f"--run-time={options.seconds + users // ARRIVALS}",
            ),
        ]
        server.cpu_percent()
        psutil.cpu_times_percent()
        crowd, memory = subprocess.Popen(locust, cwd=folder), 0
        while crowd.poll() is None:
            memory = max(memory, server.memory_info().rss)
            time.sleep(0.5)
        print(f"The server used {server.cpu_percent():.0f}% of a core, and at most {memory / 1e6:.0f} MB.")
        stolen = getattr(psutil.cpu_times_percent(), "steal", 0)
        print(f"A virtual machine's host withheld {stolen:.0f}% of all CPU time.")
        sys.exit(crowd.returncode)


if __name__ == "__main__":
    main()
