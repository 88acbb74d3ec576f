"""Settings that cannot work are refused at the start, by name, and without repeating a password."""

import sys

import psycopg
import pytest

from benchmarks import servers
from benchmarks.service import Installation
from stammtisch import environment
from tests.database import migrated_installation

READERS = {
    "DATABASE_URL": environment.database,
    "REDIS_URL": lambda _folder: environment.redis_url(),
    "STAMMTISCH_URL": lambda _folder: environment.public_url(),
    "EMAIL_URL": lambda _folder: environment.mail(),
    "STAMMTISCH_LOG": lambda _folder: environment.either("STAMMTISCH_LOG", "text", "json"),
    "STAMMTISCH_METRICS_TOKEN": lambda _folder: environment.metrics_token(),
}


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://user:hunter2@host/name"),
        ("DATABASE_URL", "postgres://user:hunter2@host"),
        ("DATABASE_URL", "postgres://user:hunter2/x@host/name"),
        ("DATABASE_URL", "sqlite://:memory:"),
        ("DATABASE_URL", "sqlite:///:memory:"),
        ("REDIS_URL", "localhost:6379"),
        ("REDIS_URL", "redis://:hunter2@host/zero"),
        ("REDIS_URL", "redis://host:99999"),
        ("STAMMTISCH_URL", "skat.example.org"),
        ("STAMMTISCH_URL", "https://example.org/skat"),
        ("EMAIL_URL", "mail.example.org"),
        ("EMAIL_URL", "smtp://user:hunter2@mail.example.org"),
        ("STAMMTISCH_LOG", "xml"),
        ("STAMMTISCH_METRICS_TOKEN", "hunter2"),
    ],
)
def test_a_setting_that_cannot_work_is_named(monkeypatch, tmp_path, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(SystemExit, match=name) as refusal:
        READERS[name](tmp_path)
    assert "hunter2" not in str(refusal.value)


def test_postgres_without_its_driver_says_what_to_install(monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", "postgres://user:hunter2@host/name")
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(SystemExit, match=r"pip install .*\[postgres\]"):
        environment.database(tmp_path)


def test_a_mail_password_crosses_no_network_unencrypted(monkeypatch):
    monkeypatch.setenv("STAMMTISCH_URL", "https://skat.example.org")
    for url in ("submission://u:p@mail.test", "smtp://u:p@mail.test:465?ssl=True", "smtp://u:p@localhost"):
        monkeypatch.setenv("EMAIL_URL", url)
        assert environment.mail()["EMAIL_HOST_PASSWORD"] == "p"
    monkeypatch.setenv("EMAIL_URL", "smtp://user:hunter2@mail.test")
    with pytest.raises(SystemExit, match="unencrypted") as refusal:
        environment.mail()
    assert "hunter2" not in str(refusal.value)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("settings", "arguments", "cause"),
    [
        ({"TZ": "Mars/Olympus"}, [], "TZ"),
        ({"STAMMTISCH_URL": "https://skat.example.org"}, ["--lan"], "plain HTTP"),
    ],
)
def test_the_server_refuses_in_one_line(tmp_path, settings, arguments, cause):
    result = Installation(tmp_path, settings=settings).run("serve", "--port", "0", *arguments)
    assert (result.returncode, cause in result.stderr, result.stderr.count("\n")) == (1, True, 1)


@pytest.mark.deployment
def test_a_redis_that_wants_a_password_and_a_database_without_umlauts_are_refused(tmp_path):
    with servers.redis() as redis, servers.postgres() as postgres:
        redis.client.config_set("requirepass", "hunter2")
        result = migrated_installation(tmp_path, settings={"REDIS_URL": redis.url}).run("worker")
        assert (result.returncode, "REDIS_URL refuses" in result.stderr) == (1, True)
        with psycopg.connect(postgres.url, autocommit=True) as connection:
            connection.execute("CREATE DATABASE old ENCODING 'LATIN1' TEMPLATE template0")
        settings = {"DATABASE_URL": f"{postgres.url.rpartition('/')[0]}/old"}
        result = Installation(tmp_path, settings=settings).run("serve", "--port", "0")
        assert (result.returncode, "LATIN1" in result.stderr) == (1, True)
