"""The command line, in real processes."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import httpx
import psutil
import pytest

from benchmarks.service import Installation
from core.network import lan_addresses
from tests.database import migrated_installation
from tests.engine.skat.records import FOREHAND_AT_18, PLAYED_OUT, record
from tests.waiting import wait_for


@pytest.fixture
def installation(tmp_path):
    return Installation(tmp_path)


def get(url, **headers):
    return httpx.get(url, headers=headers, trust_env=False)


@pytest.mark.slow
def test_a_first_start_is_safe_and_a_second_keeps_everything(installation):
    with installation.serve() as service:
        assert "running at http://127.0.0.1:" in service.output
        assert get(f"{service.url}/healthz", host="elsewhere.test").status_code == 400
        assert "URLconf" not in get(f"{service.url}/nothing").text
        browser, api = service.sign_up("Erna", "mit zweien 3"), service.api("erna")
        club = api.post("clubs", json={"name": "Herz Dame"}).json()["id"]
    with installation.serve() as service:
        assert service.first_account_path is None
        assert "Herz Dame" in browser.get(f"{service.url}/clubs/{club}").text
    if os.name == "posix":
        assert (installation.folder / "data" / "stammtisch.sqlite3").stat().st_mode & 0o077 == 0


@pytest.mark.slow
def test_lan_prints_its_address_and_a_qr_code_and_hands_out_links_for_phones(tmp_path):
    installation = migrated_installation(tmp_path)
    if not lan_addresses():
        with installation.serve("--lan") as service:
            assert "in no network" in service.output
        return
    with installation.serve("--lan") as service:
        address = service.url.replace("127.0.0.1", lan_addresses()[0])
        assert address in service.output
        assert "█" in service.output
        assert get(f"{service.url}/healthz", host=lan_addresses()[0]).status_code == 200
        api = service.api("Erna")
        club = api.post("clubs", json={"name": "Herz Dame"}).json()["id"]
        assert (
            api.post(f"clubs/{club}/invitations", json={"role": "member"}).json()["url"].startswith(address)
        )


@contextmanager
def in_a_terminal(command, installation):
    """Ctrl+C reaches every process that it has started. Gives the process, and all its output afterwards."""
    log = installation.folder / "terminal.log"
    with log.open("wb") as output:
        process = subprocess.Popen(
            command,
            env=installation.environment,
            stdout=output,
            stderr=output,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
    try:
        yield psutil.Process(process.pid), log
    finally:
        os.killpg(process.pid, signal.SIGINT)
        process.wait(60)


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
@pytest.mark.parametrize("moment", ["set-up", "migration", "compilation"])
def test_ctrl_c_in_the_first_start_prints_no_traceback(tmp_path, moment):
    installation = Installation(tmp_path, settings={"NUMBA_CACHE_DIR": str(tmp_path / "compiled")})
    command = [*installation.command, "--port", "0"]
    if moment == "set-up":
        (tmp_path / "pyproject.toml").touch()
        command = [sys.executable, shutil.copy(Path(__file__).parents[2] / "run", tmp_path)]
    with in_a_terminal(command, installation) as (process, log):
        if moment == "migration":
            wait_for((tmp_path / "data" / "stammtisch.sqlite3-wal").exists)
        else:
            wait_for(
                lambda: any(sum(each.cpu_times()[:2]) > 0.1 for each in process.children(recursive=True))
            )
    assert ("Traceback" in log.read_text(), "failed" in log.read_text()) == (False, False)


@pytest.mark.slow
def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = migrated_installation(tmp_path).run("--port", str(taken.getsockname()[1]))
    assert result.returncode == 1
    assert result.stderr.startswith("Cannot listen on 127.0.0.1")


@pytest.mark.slow
def test_tokens_asked_for_together_on_an_empty_folder_are_all_that_is_printed(installation):
    with ThreadPoolExecutor() as pool:
        results = list(pool.map(lambda _n: installation.run("token", "app"), range(3)))
    assert [(result.returncode, len(result.stdout.split()), result.stderr) for result in results] == [
        (0, 1, "")
    ] * 3


@pytest.fixture
def records(tmp_path):
    lines = [
        record(f"{FOREHAND_AT_18} 0 SH {PLAYED_OUT}", 7),
        "",
        record("1 19", 8),
        "Müll",
        record("1 p 2 p 0 p", 9),
    ]
    (tmp_path / "games.sgf").write_bytes("\r\n".join(lines).encode("cp1252"))
    return "games.sgf"


def test_replay_scores_each_record_and_goes_on_after_a_broken_one(installation, records):
    result = installation.run("replay", records, "--json")
    assert [json.loads(line) for line in result.stdout.splitlines()] == [
        {"id": "7", "result": "win", "score": 132, "matadors": 9, "points": 99, "tricks": 9},
        {"id": "8", "error": "Move 1 (1 19): 19 cannot be bid now."},
        {"id": None, "error": "This is not a complete Skat record."},
        {"id": "9", "result": "passed"},
    ]
    assert result.returncode == 1
    assert not (installation.folder / "data").exists()


def test_replay_speaks_the_terminals_language(tmp_path, records):
    output = Installation(tmp_path, settings={"LANGUAGE": "de_DE"}).run("replay", records).stdout
    assert "7: mit 9, Spiel 10, Hand 11, Schneider 12, x Pik 11 = 132 (Augen: 99, Stiche: 9)" in output
    assert "Zeile 4: Das ist kein vollständiges Protokoll" in output


def test_replay_names_a_file_that_is_not_there(installation):
    result = installation.run("replay", "missing.sgf")
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr.startswith("missing.sgf cannot be read")


@pytest.mark.slow
def test_a_forgotten_password_gets_a_link_that_the_running_server_accepts(tmp_path):
    installation = migrated_installation(tmp_path)
    with installation.serve() as service:
        service.sign_up("Erna", "mit zweien 3")
        path = re.search(r"/reset/\S+", installation.run("password", "erna").stdout)[0]
        assert get(service.url + path).headers["Location"].endswith("/set-password")
    assert "no account" in installation.run("password", "Nobody").stderr
