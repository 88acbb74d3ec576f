import pytest

from imports.services import jobs
from imports.services.work import work
from stammtisch.celery import app
from tests.tournaments.desk import ok


@pytest.fixture
def upload(api, club):
    def send(text, **choices):
        return ok(api.post(f"clubs/{club.pk}/imports", text=text, **choices))

    return send


@pytest.fixture
def bring_in(api, upload):
    def start(text, **choices):
        job = ok(api.post(f"imports/{upload(text, **choices)['id']}/start"))
        assert job["stage"] == "done", job
        return job

    return start


@pytest.fixture
def season(api, club):
    return ok(api.post("seasons", club=str(club.pk), name="Winter", game="skat", formula={"method": "sum"}))[
        "id"
    ]


class Queue(list):
    def run(self):
        while self:
            work(*self.pop(0))


@pytest.fixture
def queue(monkeypatch, transactional_db):
    """Every list counts as long, and its tasks wait here."""
    waiting = Queue()
    monkeypatch.setattr(jobs, "SHORT", 0)
    monkeypatch.setattr(app, "send_task", lambda name, args: waiting.append(args))
    return waiting
