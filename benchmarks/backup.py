"""Moves a large installation to PostgreSQL and back while a table keeps score: python -m benchmarks.backup"""

import argparse
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import psutil

from benchmarks import servers
from benchmarks.service import Installation
from benchmarks.writers import DEALS, Scorekeeper


@contextmanager
def _keeping_score(installation: Installation) -> Iterator[Scorekeeper]:
    with installation.serve() as service:
        service.wait_for_the_experts()
        keeper = Scorekeeper(service.url, installation.run("token", "Bench").stdout.strip(), seed=0)
        keeper.start()
        while not keeper.acknowledged and keeper.is_alive():
            time.sleep(0.05)
        yield keeper
        keeper.stopping.set()
        keeper.join()
        if findings := keeper.complaints or list(keeper.audit()):
            raise RuntimeError(findings)


def _multiply(installation: Installation, deals: int) -> None:
    """Copies one sheet, with its seats, deals and history, until there are that many deals."""
    with _keeping_score(installation) as keeper:
        sheet = next(iter(keeper.sheets)).replace("-", "")
    with closing(sqlite3.connect(installation.folder / "data" / "stammtisch.sqlite3")) as database, database:
        database.execute("PRAGMA cache_size = -500000")
        database.execute("CREATE TEMP TABLE copies (copy)")
        database.executemany(
            "INSERT INTO copies VALUES (lower(hex(randomblob(16))))", [()] * (deals // DEALS)
        )
        for table in ("sheet", "seat", "deal", "change"):
            new = {"id": "copy"} if table == "sheet" else {"id": "NULL", "sheet_id": "copy"}
            columns = [
                column for _at, column, *_rest in database.execute(f"PRAGMA table_info(scoring_{table})")
            ]
            values = ", ".join(new.get(column, f'"{column}"') for column in columns)
            source = f"copies CROSS JOIN scoring_{table} WHERE {list(new)[-1]} = ?"
            database.execute(f"INSERT INTO scoring_{table} SELECT {values} FROM {source}", [sheet])


def _measure(name: str, installation: Installation, command: str, file: Path) -> None:
    start, memory, cpu = time.perf_counter(), 0, 0.0
    with installation.start(command, str(file)) as (process, log):
        watched = psutil.Process(process.pid)
        while process.poll() is None:
            memory, cpu = max(memory, watched.memory_info().rss), sum(watched.cpu_times()[:2])
            time.sleep(0.05)
    if process.returncode:
        raise RuntimeError(log.read_text())
    seconds, rows = time.perf_counter() - start, log.read_text().partition(" rows")[0].split()[-1]
    print(f"{name:<24} {seconds:6.1f} s ({cpu:.1f} s of CPU), {memory / 1e6:4.0f} MB, {rows} rows")


def _back_up(name: str, installation: Installation, file: Path) -> None:
    with _keeping_score(installation) as keeper:
        before, keeper.slowest = keeper.acknowledged, 0
        _measure(f"Backup of {name}", installation, "backup", file)
        saves = (
            f"{keeper.acknowledged - before} saves meanwhile, the slowest in {1000 * keeper.slowest:.0f} ms"
        )
        print(f"{'':<24} {file.stat().st_size / 1e6:6.1f} MB; {saves}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1_000_000)
    deals = parser.parse_args().deals
    with tempfile.TemporaryDirectory() as name, servers.postgres() as postgres:
        folder, file = Path(name), Path(name, "backup.zip")
        laptop, server, back = (Installation(Path(tempfile.mkdtemp(dir=folder))) for _each in range(3))
        server.settings["DATABASE_URL"] = postgres.url
        laptop.run("token", "Bench")  # so that its daily backup is made now, and not during the measurement
        _multiply(laptop, deals)
        _back_up("SQLite", laptop, file)
        _measure("Restore into PostgreSQL", server, "restore", file)
        _back_up("PostgreSQL", server, file)
        _measure("Restore into SQLite", back, "restore", file)


if __name__ == "__main__":
    main()
