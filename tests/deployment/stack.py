"""docker/compose.yaml as plain processes on loopback: its own commands, settings and health checks."""

import os
import shutil
import ssl
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest
import yaml

from benchmarks import servers
from benchmarks.service import Installation
from tests.waiting import wait_for

DOCKER = Path(__file__).parents[2] / "docker"
METRICS_TOKEN = "a token for Prometheus alone"


def program(name):
    return shutil.which(name) or pytest.skip(f"no {name} on the PATH")


def composed(**variables):
    """As Docker Compose itself reads the file. That needs no Docker engine."""
    command = [program("docker-compose"), "--file", DOCKER / "compose.yaml", "config"]
    result = subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
    return yaml.safe_load(result.stdout)["services"]


class Stack(ExitStack):
    """Each process has a data folder of its own, as on a machine of its own."""

    def __init__(self, folder, mail_port):
        super().__init__()
        self.folder, self.url = folder, f"https://localhost:{servers.free_port()}"
        self.services = composed(
            STAMMTISCH_URL=self.url,
            POSTGRES_PASSWORD="secret",
            STAMMTISCH_METRICS_TOKEN=METRICS_TOKEN,
            EMAIL_URL=f"smtp://127.0.0.1:{mail_port}",
        )
        self.web_ports = [
            servers.free_port() for _replica in range(self.services["web"]["deploy"]["replicas"])
        ]
        self.processes, self.logs, self.checks = {}, {}, []

    def start(self):
        self.postgres, self.redis = (
            self.enter_context(servers.postgres()),
            self.enter_context(servers.redis()),
        )
        self._check("postgres", {"5432": self.postgres.port})
        self._check("redis", {"6379": self.redis.port})
        # All at once, on an empty database.
        for number, port in enumerate(self.web_ports):
            self._run(f"web{number}", "web", {"8000": port, "0.0.0.0": "127.0.0.1"})
        for name in ("worker", "slow-worker", "scheduler"):
            self._run(name, name, {})
        self._run_proxy()
        for check in self.checks:
            wait_for(check)

    def installation(self, name, service="web"):
        (self.folder / name).mkdir(exist_ok=True)
        own = {"DATABASE_URL": self.postgres.url, "REDIS_URL": self.redis.url}
        own["STAMMTISCH_BACKUPS"] = str(self.folder / "backups")
        return Installation(self.folder / name, settings=self.services[service]["environment"] | own)

    def browser(self):
        authority = self.folder / "caddy/pki/authorities/local/root.crt"
        trust = ssl.create_default_context(cafile=authority)
        headers = {"Origin": self.url}
        return httpx.Client(base_url=self.url, verify=trust, trust_env=False, timeout=60, headers=headers)

    def web(self, number, **headers):
        """One web process, asked as the proxy asks it."""
        proxied = {"Host": httpx.URL(self.url).netloc.decode(), "X-Forwarded-Proto": "https"}
        url = f"http://127.0.0.1:{self.web_ports[number]}"
        return httpx.Client(base_url=url, trust_env=False, timeout=60, headers=proxied | headers)

    def output(self):
        return "".join(log.read_text(encoding="utf-8") for log in self.logs.values())

    def _run(self, name, service, changes):
        installation = self.installation(name, service)
        command = _changed(self.services[service]["command"], changes)
        self.processes[name], self.logs[name] = self.enter_context(installation.start(*command))
        (installation.folder / "data").mkdir(exist_ok=True)
        self._check(service, changes, installation.folder / "data")

    def _run_proxy(self):
        health = servers.free_port()
        options = ["skip_install_trust", "default_bind 127.0.0.1", f"http_port {servers.free_port()}"]
        settings = self.services["proxy"]["environment"] | {
            "CADDY_OPTIONS": "\n".join(options),
            "WEB_HOST": "127.0.0.1",
            "WEB_PORT": str(self.web_ports[0]),
            "HEALTH_PORT": str(health),
            **dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self.folder)),
        }
        self.logs["proxy"] = self.folder / "proxy.log"
        log = self.enter_context(self.logs["proxy"].open("wb"))
        command = [program("caddy"), "run", "--config", DOCKER / "Caddyfile"]
        proxy = self.enter_context(subprocess.Popen(command, env=settings, stdout=log, stderr=log))
        self.callback(proxy.terminate)
        self._check("proxy", {"2020": health})

    def _check(self, service, changes, folder=None):
        kind, *command = _changed(self.services[service]["healthcheck"]["test"], changes)
        command = ["sh", "-c", *command] if kind == "CMD-SHELL" else command
        path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
        options = {"cwd": folder, "env": path, "capture_output": True}
        self.checks.append(lambda: subprocess.run(command, **options).returncode == 0)


def _changed(words, changes):
    for old, new in changes.items():
        words = [word.replace(old, str(new)) for word in words]
    return words
