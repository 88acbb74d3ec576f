"""A PostgreSQL and a Redis of one's own on loopback, for benchmarks and tests.

with postgres() as database, redis() as queue:
    settings = {"DATABASE_URL": database.url, "REDIS_URL": queue.url}
"""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psycopg
from redis import Redis as RedisClient
from redis import RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

HOST = "127.0.0.1"
PATIENCE = 120  # seconds


class NotInstalledError(Exception):
    pass


def free_port() -> int:
    with socket.create_server((HOST, 0)) as listener:
        return int(listener.getsockname()[1])


class Server:
    """It can be crashed and started again, on the same port and with the same files."""

    CRASH = signal.SIGKILL

    def __init__(self, command: list[str | Path], port: int, folder: Path, **options: Any) -> None:
        self.command, self.port, self.folder, self.options = command, port, folder, options
        self.log = folder / "server.log"

    def answers(self) -> bool:
        raise NotImplementedError

    def start(self) -> None:
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                self.command, cwd=self.folder, stdout=log, stderr=log, **self.options
            )
        deadline = time.monotonic() + PATIENCE
        while not self.answers():
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{self.command[0]} did not start:\n{self.log.read_text()}")
            time.sleep(0.02)

    def crash(self) -> None:
        """Ends it with no chance to save anything."""
        self.process.send_signal(self.CRASH)
        self.process.wait(PATIENCE)

    @contextmanager
    def running(self) -> Iterator[None]:
        try:
            self.start()
            yield
        finally:
            self.crash()


class Postgres(Server):
    CRASH = signal.SIGQUIT  # "immediate shutdown": it takes its children along, and recovers from its log

    @property
    def url(self) -> str:
        return f"postgres://postgres@{HOST}:{self.port}/postgres"

    def answers(self) -> bool:
        try:
            psycopg.connect(self.url).close()
        except psycopg.OperationalError:
            return False
        return True

    def new_database(self, name: str, like: str = "template1") -> str:
        """The URL of a further database, by default an empty one."""
        with psycopg.connect(self.url, autocommit=True) as connection:
            create = psycopg.sql.SQL("CREATE DATABASE {} TEMPLATE {}")
            connection.execute(create.format(*map(psycopg.sql.Identifier, (name, like))))
        return f"{self.url.rpartition('/')[0]}/{name}"


class Redis(Server):
    @property
    def url(self) -> str:
        return f"redis://{HOST}:{self.port}/0"

    @property
    def client(self) -> RedisClient:
        return RedisClient(HOST, self.port, retry=Retry(NoBackoff(), 0))

    def answers(self) -> bool:
        try:
            return bool(self.client.ping())
        except RedisError:
            return False


@contextmanager
def postgres(disk: Path | None = None, /, **settings: object) -> Iterator[Postgres]:
    """The settings are PostgreSQL's own, such as `shared_buffers="1GB"`."""
    programs, port = _postgres_programs(), free_port()
    # It refuses to run as root.
    user: dict[str, Any] = {"user": "nobody", "extra_groups": []} if os.geteuid() == 0 else {}
    with tempfile.TemporaryDirectory(prefix="stammtisch-postgres-", dir=disk) as name:
        folder = Path(name)
        if user:
            shutil.chown(folder, user["user"])
        create = ["-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"]
        subprocess.run([programs / "initdb", *create], cwd=folder, check=True, stdout=subprocess.PIPE, **user)
        settings = {"listen_addresses": HOST, "port": port, "unix_socket_directories": ""} | settings
        options = [f"--{setting}={value}" for setting, value in settings.items()]
        server = Postgres([programs / "postgres", "-D", "data", *options], port, folder, **user)
        with server.running():
            yield server


@contextmanager
def redis() -> Iterator[Redis]:
    """It keeps nothing on the disk, so it is empty after a crash."""
    program, port = shutil.which("redis-server"), free_port()
    if not program:
        raise NotInstalledError("no redis-server on the PATH")
    with tempfile.TemporaryDirectory(prefix="stammtisch-redis-") as folder:
        server = Redis([program, "--bind", HOST, "--port", str(port), "--save", ""], port, Path(folder))
        with server.running():
            yield server


def _postgres_programs() -> Path:
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    initdb = shutil.which("initdb") or (debian[-1] if debian else None)
    if not initdb:
        raise NotInstalledError("no initdb of PostgreSQL on the PATH or in /usr/lib/postgresql")
    return Path(initdb).resolve().parent


if __name__ == "__main__":
    # Runs a command on a database that is thrown away afterwards, and so need not reach the disk.
    with postgres(fsync="off") as database:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"DATABASE_URL": database.url}))
