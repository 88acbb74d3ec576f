"""A short run of each fault in benchmarks/faults.py, and proof that its audit can fail."""

import sqlite3
import sys
from contextlib import closing

import pytest

if sys.platform != "linux":
    pytest.skip("the fault harness needs Linux", allow_module_level=True)

from benchmarks import faults, servers
from benchmarks.stage import at_scale, embedded


def each_of(*strikes):
    waiting = list(strikes)
    return lambda stage, dice: waiting.pop(0)(stage, dice), len(strikes)


def limit_file_size(stage, dice):
    """What stands in for a full disk where mounting is not allowed."""
    disk, stage.disk = stage.disk, None
    faults.fill_disk(stage, dice)
    stage.disk = disk


def test_a_laptop_loses_nothing_and_the_audit_would_notice(tmp_path):
    with embedded(tmp_path) as stage:
        strikes = each_of(faults.kill_server, faults.fill_disk, limit_file_size)
        assert faults.endure(stage, *strikes) == []
        assert {"refused", "disk_full"} <= stage.retries.keys()
        assert "Traceback" not in stage.commands["serve"].log.read_text()
        assert any((tmp_path / "data" / "backups").glob("daily-*.zip"))

        sheet = next(iter(stage.writers[0].sheets)).replace("-", "")
        ours = f"sheet_id = '{sheet}' AND number"
        twin = f"""
            CREATE TEMP TABLE twin AS SELECT * FROM scoring_change WHERE {ours} = 1 LIMIT 1;
            UPDATE twin SET id = NULL, key = NULL, revision = 9;
            INSERT INTO scoring_change SELECT * FROM twin"""
        for mischief, finding in [
            (f"UPDATE scoring_seat SET total = total + 1 WHERE {ours} = 1", "standings of the season"),
            (f"DELETE FROM scoring_deal WHERE {ours} = 12", "lost from the deals"),
            (twin, "too many in the history"),
            ("UPDATE play_playeddeal SET number = number + 1", "has the deals"),
        ]:
            with closing(sqlite3.connect(tmp_path / "data" / "stammtisch.sqlite3", timeout=60)) as database:
                database.executescript(mischief)
            assert finding in "\n".join(faults.audit(stage))


def test_a_service_loses_nothing_to_its_worker_redis_postgres_or_server(tmp_path):
    strikes = each_of(faults.kill_worker, faults.crash_redis, faults.crash_postgres, faults.kill_server)
    try:
        with at_scale(tmp_path) as stage:
            assert faults.endure(stage, *strikes) == []
            assert stage.retries["database_unavailable"]
    except servers.NotInstalledError as error:
        pytest.skip(str(error))
