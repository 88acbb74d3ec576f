"""The Locust users of benchmarks/hall.py. Each asks what the pages' scripts ask, and as often."""

import json
import random
import re
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from locust import FastHttpUser, events, task

PAUSE = 2  # seconds, as in live.js

PLAN = json.loads(Path("plan.json").read_text())
report: Callable[..., None] = events.request.fire
saved: list[float] = []  # when each deal was acknowledged


class Follower(FastHttpUser):
    abstract = True
    default_headers = {"Accept-Encoding": "gzip"}
    page = version = ""

    def on_start(self) -> None:
        time.sleep(random.uniform(0, PAUSE))  # Locust starts users on the second, and they would poll in step

    def wait_time(self) -> float:
        return max(PAUSE - (time.monotonic() - self.asked), PAUSE / 2)

    def look(self, name: str) -> None:
        self.asked = time.monotonic()
        self.note(self.client.get(self.page + (self.version and f"?seen={self.version}"), name=name))

    def note(self, response: Any) -> None:
        if found := re.search(rb'data-version="([\d.]+)"', response.content or b""):
            self.version = found[1].decode()


class Phone(Follower):
    page, name = PLAN["event"], "Standings"

    def on_start(self) -> None:
        super().on_start()
        self.look("First look")

    @task
    def follow(self) -> None:
        # The version ends in the sum of the sheets' versions, which each deal raises by one.
        shown = int(self.version.rpartition(".")[2]) - PLAN["versions"]
        self.look(self.name)
        # Just before the answer replaces it, what the phone shows is at its oldest.
        age = time.monotonic() - saved[shown] if shown < len(saved) else 0
        report(request_type="AGE", name=self.name, response_time=1000 * age, response_length=0)


class Projector(Phone):
    fixed_count = 1
    page, name = f"{PLAN['event']}/projector", "Projector"


class Table(Follower):
    fixed_count = len(PLAN["codes"])
    number = 1

    def on_start(self) -> None:
        super().on_start()
        scan: Any = self.client.get(f"/table/{PLAN['codes'].pop()}", name="Scan", allow_redirects=False)
        self.page = scan.headers["Location"]
        self.look("First look")
        self.csrf = next(cookie.value for cookie in self.client.cookiejar if cookie.name == "csrftoken")
        self.due = time.monotonic() + random.uniform(0, PLAN["pace"])

    @task
    def play(self) -> None:
        if time.monotonic() >= self.due:
            self.save()
        self.look("Own sheet")

    def save(self) -> None:
        entry = {"number": self.number, "key": self.number, "edition": 1, "csrfmiddlewaretoken": self.csrf}
        deal = {"declarer": 1 + self.number % 4, "game": "grand", "matadors": 2, "won": "yes"}
        self.client.post(f"{self.page}/queue", entry | deal, name="Save")
        saved.append(time.monotonic())
        self.number, self.due = self.number + 1, time.monotonic() + random.uniform(0.5, 1.5) * PLAN["pace"]
