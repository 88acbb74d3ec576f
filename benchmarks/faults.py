"""Breaks a running installation while phones write to it, and then counts: python -m benchmarks.faults"""

import argparse
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks.stage import Stage, at_scale, embedded
from benchmarks.writers import BrokenPromiseError, Player, Scorekeeper


def kill_server(stage: Stage, dice: Random) -> None:
    server = stage.commands["serve"]
    server.kill()
    if dice.random() < 0.2:  # once more, while it recovers
        server.start()
        time.sleep(dice.uniform(0.2, 1))
        server.kill()
    server.start()


def kill_worker(stage: Stage, _dice: Random) -> None:
    stage.commands["worker"].kill()
    stage.wait_for_progress(Scorekeeper, 5)
    stage.commands["worker"].start()


def crash_redis(stage: Stage, _dice: Random) -> None:
    """Score entry must not notice."""
    scorekeepers = [writer for writer in stage.writers if isinstance(writer, Scorekeeper)]
    before = [writer.retries.total() for writer in scorekeepers]
    stage.services["redis"].crash()
    stage.wait_for_progress(Scorekeeper, 20)
    if before != [writer.retries.total() for writer in scorekeepers]:
        raise BrokenPromiseError("a scorekeeper had to send again while Redis was down")
    stage.services["redis"].start()


def crash_postgres(stage: Stage, _dice: Random) -> None:
    stage.services["postgres"].crash()
    _expect_outage(stage, "database_unavailable", "database is not answering")
    stage.services["postgres"].start()


def fill_disk(stage: Stage, dice: Random) -> None:
    with stage.full_disk():
        _expect_outage(stage, "disk_full", "disk is full")
        if stage.disk and dice.random() < 0.5:  # it is the first thing that anybody would try
            kill_server(stage, dice)
            _expect_outage(stage, "disk_full", "disk is full")


def fill_disk_under_postgres(stage: Stage, _dice: Random) -> None:
    """With no room for its log, PostgreSQL stops, and an operator has to start it again."""
    with stage.full_disk():
        enough = stage.retries["disk_full"] + 10
        postgres = stage.services["postgres"]
        stage.wait_for("a full disk", lambda: stage.retries["disk_full"] >= enough or not postgres.answers())
    postgres.crash()
    postgres.start()


def _expect_outage(stage: Stage, code: str, words: str) -> None:
    def page_says_so() -> bool:
        page = stage.new_game_page()
        if page.status_code != 302 and (page.status_code != 503 or words not in page.text):
            raise BrokenPromiseError(f"a page answered {page.status_code} without the words “{words}”")
        return page.status_code == 503  # until then, it still found room

    enough = stage.retries[code] + 10
    stage.wait_for(f"a 503 with {code}", lambda: stage.retries[code] >= enough)
    stage.wait_for(f"a page with “{words}”", page_says_so)


class Fault(NamedTuple):
    stage: Callable[[Path], AbstractContextManager[Stage]]
    strike: Callable[[Stage, Random], None]
    times: int


FAULTS = {
    "server": Fault(embedded, kill_server, 100),
    "disk": Fault(embedded, fill_disk, 10),
    "server-on-postgres": Fault(at_scale, kill_server, 10),
    "worker": Fault(at_scale, kill_worker, 10),
    "redis": Fault(at_scale, crash_redis, 10),
    "postgres": Fault(at_scale, crash_postgres, 10),
    "disk-under-postgres": Fault(at_scale, fill_disk_under_postgres, 10),
}


def endure(stage: Stage, strike: Callable[[Stage, Random], None], times: int, seed: int = 0) -> list[str]:
    """All that went wrong. Between two strikes, every scorekeeper and every game must get on."""
    dice = Random(seed)
    try:
        with stage.writing():
            for _time in range(times):
                time.sleep(dice.uniform(0, 0.3))
                strike(stage, dice)
                stage.wait_for_progress()
        return _complaints(stage) or audit(stage)
    except BrokenPromiseError as error:
        return [*_complaints(stage), str(error)]


def audit(stage: Stage) -> list[str]:
    return [finding for writer in stage.writers for finding in writer.audit()]


def _complaints(stage: Stage) -> list[str]:
    return [complaint for writer in stage.writers for complaint in writer.complaints]


def _report(name: str, times: int, stage: Stage, findings: list[str]) -> None:
    entries = sum(writer.acknowledged for writer in stage.writers if isinstance(writer, Scorekeeper))
    players = [writer for writer in stage.writers if isinstance(writer, Player)]
    moves, games = sum(each.acknowledged for each in players), sum(len(each.seen) for each in players)
    retries = ", ".join(f"{count} {cause}" for cause, count in sorted(stage.retries.items())) or "none"
    print(f"{name}, {times} times: {entries} entries, {moves} moves in {games} games; sent again: {retries}")
    if name == "disk" and not stage.disk:
        print("  Mounting is not allowed here, so a limit on the size of files stood in for the disk.")
    for line in findings[:20] or ["Nothing lost, nothing doubled, standings as recounted, all games go on."]:
        print(f"  {line}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("faults", nargs="*", metavar="FAULT", help=f"of {', '.join(FAULTS)}; by default all")
    parser.add_argument("--times", type=int, help="by default 100 for the server, and 10 for the others")
    parser.add_argument("--seed", type=int, default=0)
    options, failed = parser.parse_args(), False
    if unknown := set(options.faults) - FAULTS.keys():
        parser.error(f"no such fault: {', '.join(unknown)}")
    for name in options.faults or FAULTS:
        fault = FAULTS[name]
        times = options.times or fault.times
        with tempfile.TemporaryDirectory() as folder, fault.stage(Path(folder)) as stage:
            if name == "disk-under-postgres" and not stage.disk:
                print(f"{name}: not tried, because mounting is not allowed here")
                continue
            findings = endure(stage, fault.strike, times, options.seed)
            _report(name, times, stage, findings)
            for command in stage.commands.values() if findings else ():
                print(f"--- The end of {command.log.name}\n{command.log.read_text()[-3000:]}")
        failed |= bool(findings)
    sys.exit(int(failed))


if __name__ == "__main__":
    main()
