"""An installation for the fault harness, whose parts can each be broken, and the phones that write to it."""

import os
import resource
import signal
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import httpx

from benchmarks import servers
from benchmarks.service import Installation
from benchmarks.writers import PATIENCE, BrokenPromiseError, Player, Scorekeeper, Writer

SCOREKEEPERS = 3


class Command:
    """One that keeps running. It has a process group of its own, so that a kill takes its children too."""

    def __init__(self, installation: Installation, *arguments: str) -> None:
        self.installation, self.arguments = installation, arguments
        self.log = installation.folder / f"{arguments[0]}.log"

    def start(self) -> None:
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                [*self.installation.command, *self.arguments],
                env=self.installation.environment,
                cwd=self.installation.folder,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    def kill(self) -> None:
        if self.process.returncode is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()

    def check(self) -> None:
        if self.process.returncode != -signal.SIGKILL and self.process.poll() is not None:
            raise BrokenPromiseError(f"{self.arguments[0]} ended by itself:\n{self.log.read_text()[-2000:]}")


@dataclass
class Stage:
    installation: Installation
    port: int = field(default_factory=servers.free_port)
    commands: dict[str, Command] = field(default_factory=dict)
    services: dict[str, servers.Server] = field(default_factory=dict)
    disk: Path | None = None  # a small one of its own, under the database
    writers: list[Writer] = field(default_factory=list)
    token: str = ""

    @property
    def url(self) -> str:
        return f"http://{servers.HOST}:{self.port}"

    @property
    def retries(self) -> Counter[str]:
        return sum((writer.retries.copy() for writer in self.writers), Counter())

    def wait_for(self, what: str, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + PATIENCE
        while not condition():
            for command in self.commands.values():
                command.check()
            if time.monotonic() > deadline or any(writer.complaints for writer in self.writers):
                raise BrokenPromiseError(f"waited in vain for {what}")
            time.sleep(0.01)

    def wait_for_progress(self, kind: type[Writer] = Writer, count: int = 2) -> None:
        """From each such writer. The first may be an answer that was already on its way."""
        goals = {writer: writer.progress + count for writer in self.writers if isinstance(writer, kind)}
        self.wait_for(
            f"progress of each {kind.__name__}",
            lambda: all(writer.progress >= goal for writer, goal in goals.items()),
        )

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Afterwards each scorekeeper has filled the last sheet, and each online game has had a new deal."""
        self.writers = [Scorekeeper(self.url, self.token, seed) for seed in range(SCOREKEEPERS)]
        self.writers += [Player(self.url, self.token, 0, game) for game in ("skat", "thirty_one")]
        for writer in self.writers:
            writer.start()
        try:
            self.wait_for_progress()
            for writer in self.writers:
                writer.retries.clear()  # those of waiting for the first start
            yield
            for writer in self.writers:
                writer.stopping.set()
            self.wait_for("the writers' end", lambda: not any(writer.is_alive() for writer in self.writers))
        except BaseException:
            for writer in self.writers:
                writer.abandoned.set()
            raise

    def new_game_page(self) -> httpx.Response:
        """A page that writes, and needs no account."""
        secret = "a" * 32
        headers = {"Cookie": f"csrftoken={secret}", "X-CSRFToken": secret}
        return httpx.post(f"{self.url}/play/31/new", headers=headers, trust_env=False, timeout=PATIENCE)

    @contextmanager
    def full_disk(self) -> Iterator[None]:
        with _filled(self.disk) if self.disk else no_file_may_grow(self.commands["serve"].process.pid):
            yield


@contextmanager
def embedded(folder: Path) -> Iterator[Stage]:
    """SQLite, and the workers inside the server."""
    with _small_disk(folder / "data") as disk, _running(Stage(Installation(folder), disk=disk)) as stage:
        yield stage


@contextmanager
def at_scale(folder: Path) -> Iterator[Stage]:
    with (
        tempfile.TemporaryDirectory() as within_postgres_reach,
        _small_disk(Path(within_postgres_reach)) as disk,
        servers.postgres(disk, max_wal_size="64MB") as postgres,
        servers.redis() as redis,
    ):
        installation = Installation(folder, settings={"DATABASE_URL": postgres.url, "REDIS_URL": redis.url})
        stage = Stage(installation, services={"postgres": postgres, "redis": redis}, disk=disk)
        stage.commands["worker"] = Command(installation, "worker")
        with _running(stage):
            yield stage


@contextmanager
def _running(stage: Stage) -> Iterator[Stage]:
    made = stage.installation.run("token", "Harness")
    if made.returncode:
        raise BrokenPromiseError(made.stderr)
    stage.token = made.stdout.strip()
    stage.commands["serve"] = Command(stage.installation, "serve", "--port", str(stage.port))
    with ExitStack() as running:
        for command in stage.commands.values():
            command.start()
            running.callback(command.kill)
        yield stage


@contextmanager
def _small_disk(folder: Path) -> Iterator[Path | None]:
    """None where mounting is not allowed."""
    folder.mkdir(exist_ok=True)
    mount = ["mount", "-t", "tmpfs", "-o", "size=256m", "tmpfs", str(folder)]
    if os.geteuid() or subprocess.run(mount, capture_output=True).returncode:
        yield None
        return
    try:
        yield folder
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


@contextmanager
def _filled(disk: Path) -> Iterator[None]:
    ballast = disk / "ballast"
    try:
        with ballast.open("wb", buffering=0) as file, suppress(OSError):
            while True:
                file.write(bytes(1024 * 1024))
        yield
    finally:
        ballast.unlink()


@contextmanager
def no_file_may_grow(pid: int) -> Iterator[None]:
    _soft, hard = before = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, hard))
    try:
        yield
    finally:
        resource.prlimit(pid, resource.RLIMIT_FSIZE, before)
