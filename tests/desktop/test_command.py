"""`stammtisch desktop` as real processes, with a browser that only writes down what it is asked to open."""

import shutil
import socket
import subprocess

import psutil
import pytest

from benchmarks.service import Installation
from tests.database import migrated_installation
from tests.desktop.person import Person
from tests.waiting import wait_for

pytestmark = pytest.mark.slow


@pytest.fixture
def laptop(tmp_path):
    (tmp_path / "opened").touch()
    (tmp_path / "browser").write_text(f'#!/bin/sh\necho "$1" >> {tmp_path}/opened\n')
    (tmp_path / "browser").chmod(0o700)
    settings = {"BROWSER": str(tmp_path / "browser"), "DISPLAY": "", "WAKEPY_FAKE_SUCCESS": "yes"}
    return Installation(tmp_path, settings=settings)


def opened(laptop, count):
    return wait_for(lambda: (laptop.folder / "opened").read_text().split()[count - 1 :])[0]


def server_of(process):
    """The browser is a child too, until it has ended and been reaped, and the server is the older."""
    return min(psutil.Process(process.pid).children(), key=psutil.Process.create_time)


def listens_on(process):
    sockets = server_of(process).net_connections()
    return [each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN]


def test_from_the_first_double_click_to_the_next_evening(laptop):
    (laptop.folder / "Stick").mkdir()
    laptop.settings["HOME"] = str(laptop.folder / "Stick")
    with laptop.start("desktop", "--port", "0") as (process, _log):
        erna = Person(first := opened(laptop, 1))
        assert (laptop.run("desktop").returncode, opened(laptop, 2)) == (0, first)
        erna.sign_up(first)
        erna.post("clubs", name="Herz Dame")
        assert listens_on(process) == ["127.0.0.1"]
        erna.press("/computer", "Let the phones in")
        assert listens_on(process) == ["0.0.0.0"]

        erna.press(erna.link("/computer/copies/folder", "?in=", -1), "Copy them here")
        erna.post("clubs", name="Pik Sieben")
        erna.restore(erna.link("/computer/backups", "/restore?"))
        assert (erna.clubs(), listens_on(process)) == (["Herz Dame"], ["0.0.0.0"])

        erna.press("/computer", "Stop Stammtisch")
        assert process.wait(60) == 0
    backups, copies = (
        {path.name for path in laptop.folder.glob(f"{each}/*/*.zip")} for each in ("data", "Stick")
    )
    assert backups == copies
    assert (laptop.folder / "data/errors.log").read_text() == ""

    with laptop.start("desktop", "--port", "0") as (process, _log):
        assert "join" not in opened(laptop, 3)
        assert listens_on(process) == ["0.0.0.0"]
        assert (laptop.run("desktop", "--stop").returncode, process.wait(60)) == (0, 0)


def test_the_server_does_not_outlive_its_window(laptop):
    migrated_installation(laptop.folder)
    with laptop.start("desktop", "--port", "0") as (process, _log):
        opened(laptop, 1)
        server = server_of(process)
        assert listens_on(process) == ["127.0.0.1"]
        process.kill()
        wait_for(lambda: not server.is_running() or server.status() == psutil.STATUS_ZOMBIE)


@pytest.fixture
def screen():
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("no Xvfb or xdotool on the PATH")
    with subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


def test_a_start_that_fails_says_why_in_a_window_that_waits(laptop, screen):
    migrated_installation(laptop.folder)
    laptop.settings["DISPLAY"] = screen
    with (
        socket.create_server(("127.0.0.1", 0)) as other_program,
        laptop.start("desktop", "--port", str(port := other_program.getsockname()[1])) as (process, log),
    ):
        click = ["search", "--sync", "--onlyvisible", "--class", "Dialog", "windowfocus", "key", "Return"]
        wait_for(lambda: f"port {port}" in log.read_text())
        assert process.poll() is None
        subprocess.run(["xdotool", *click], env=laptop.environment, check=True, timeout=60)
        assert process.wait(60) == 1
    assert (laptop.folder / "opened").read_text() == ""
