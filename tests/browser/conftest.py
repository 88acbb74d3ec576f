"""Chromium at phone size against a real server, on an origin that is not a secure context, as in a hall."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.phone import HOST, Phone
from tests.database import migrated_installation

PASSWORD = "mit zweien 3"
FLAGS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost",
    "--no-proxy-server",
]


def find_chromium(*, whole=False):
    """The headless shell is the same engine without the browser around it, and needs half the CPU time."""
    shell = [] if whole or "CHROMIUM" in os.environ else ["chromium-headless-shell"]
    names = (*shell, os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if not program:
        pytest.skip("no Chromium on the PATH; install it or set CHROMIUM")
    return program


@pytest.fixture(scope="package")
def chromium():
    program = find_chromium()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS)


@pytest.fixture
def whole_chromium(chromium):
    """For what only a whole browser knows, such as whether a site can be installed."""
    browser = chromium.browser_type.launch(executable_path=find_chromium(whole=True), args=FLAGS)
    yield browser
    browser.close()


@pytest.fixture(scope="package")
def service(chromium, tmp_path_factory):
    with migrated_installation(
        tmp_path_factory.mktemp("hall"), settings={"STAMMTISCH_HOSTS": HOST}
    ).serve() as service:
        service.session = service.sign_up("Erna", PASSWORD).cookies["sessionid"]
        service.app = service.api("Erna")
        yield service


@pytest.fixture
def phone(chromium, service):
    phones = []

    def switch_on(*, signed_in=True, server=service, browser=chromium, **options):
        phones.append(Phone(browser, server.url, service.session if signed_in else None, **options))
        return phones[-1]

    yield switch_on
    for each in phones:
        each.switch_off()


@pytest.fixture
def sheet(service):
    """Opens a sheet by the API and gives its path, which is the same for the page and the API."""

    def open_sheet(game="skat", names=("Anna", "Bert", "Cleo"), **details):
        club = service.app.post("clubs", json={"name": "Herz Dame"}).json()["id"]
        players = [
            service.app.post(f"clubs/{club}/players", json={"name": name}).json()["id"] for name in names
        ]
        body = {"club": club, "game": game, "players": players, **details}
        return f"/sheets/{service.app.post('sheets', json=body).json()['id']}"

    return open_sheet
