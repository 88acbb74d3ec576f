"""Phones for the fault harness. Each sends until it is answered, and remembers what was acknowledged."""

import threading
import time
from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple
from uuid import uuid4

import httpx

PATIENCE = 120  # seconds without an answer, or without progress, that count as never
DEALS = 12
# What a scorekeeper enters, with the score that it has on any list.
GAMES: list[tuple[dict[str, Any], int]] = [
    ({"game": "grand", "matadors": 1, "won": True}, 48),
    ({"game": "hearts", "matadors": 2, "won": True}, 30),
    ({"game": "clubs", "matadors": -3, "won": False}, -96),
    ({"game": "spades", "matadors": 1, "hand": True, "won": True}, 33),
    ({"game": "null", "won": False}, -46),
]


class BrokenPromiseError(Exception):
    pass


class Writer(threading.Thread):
    def __init__(self, url: str, token: str, seed: int) -> None:
        super().__init__(daemon=True)
        headers = {"Authorization": f"Bearer {token}"}
        self.client = httpx.Client(
            base_url=f"{url}/api/v1", headers=headers, trust_env=False, verify=False, timeout=PATIENCE
        )
        self.dice, self.stopping, self.abandoned = Random(seed), threading.Event(), threading.Event()
        self.acknowledged = 0
        self.slowest = 0.0  # answer, in seconds
        self.retries: Counter[str] = Counter()
        self.complaints: list[str] = []

    @property
    def progress(self) -> int:
        return self.acknowledged

    def write(self) -> None:
        raise NotImplementedError

    def audit(self) -> Iterator[str]:
        """How what the server says now differs from what it has acknowledged."""
        raise NotImplementedError

    def run(self) -> None:
        try:
            self.write()
        except Exception as error:
            self.complaints.append(f"{type(self).__name__} gave up: {error!r}")

    def ask(self, method: str, path: str, body: object = None, *, harmless: int = 0) -> Any:
        """Sends as the manual tells apps to. None for the one refusal that is `harmless`."""
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline and not self.abandoned.is_set():
            try:
                response = self.client.request(method, path, json=body)
            except httpx.TransportError as error:
                self.retries["refused" if isinstance(error, httpx.ConnectError) else "cut_off"] += 1
            else:
                self.slowest = max(self.slowest, response.elapsed.total_seconds())
                if response.is_success or response.status_code == harmless:
                    return response.json() if response.is_success else None
                if response.status_code != 503:
                    raise BrokenPromiseError(f"{method} {path}: {response.status_code} {response.text[:200]}")
                self.retries[response.json()["code"]] += 1
            time.sleep(0.1)
        raise BrokenPromiseError(f"{method} {path} was never answered")

    def create(self, path: str, **body: Any) -> Any:
        return self.ask("POST", path, body | {"key": uuid4().hex})


class Entry(NamedTuple):
    number: int
    revision: int
    declarer: int
    score: int


class Scorekeeper(Writer):
    """Keeps one sheet after another for a season, with a correction now and then."""

    def write(self) -> None:
        self.sheets: dict[str, list[Entry]] = {}
        self.club = self.create("clubs", name="Fault harness")["id"]
        self.players = [self.create(f"clubs/{self.club}/players", name=name)["id"] for name in "ABC"]
        ours = {"club": self.club, "game": "skat"}
        self.season = self.create("seasons", **ours, name="Season", formula={"method": "sum"})["id"]
        while not self.stopping.is_set():
            sheet = self.create("sheets", **ours, players=self.players, season=self.season, deals=DEALS)["id"]
            self.sheets[sheet] = []
            for number in range(1, DEALS + 1):
                self._enter(sheet, "POST", "deals", {"number": number}, number, revision=1)
                if self.dice.random() < 0.2:
                    self._enter(sheet, "PUT", f"deals/{number}", {"revision": 1}, number, revision=2)

    def _enter(self, sheet: str, method: str, path: str, body: dict, number: int, revision: int) -> None:
        facts, score = self.dice.choice(GAMES)
        entries = self.sheets[sheet]
        # A correction must change something.
        declarer = entries[-1].declarer % 3 + 1 if revision > 1 else self.dice.randint(1, 3)
        self.ask(method, f"sheets/{sheet}/{path}", body | facts | {"declarer": declarer, "key": uuid4().hex})
        entries.append(Entry(number, revision, declarer, score))
        self.acknowledged += 1

    def audit(self) -> Iterator[str]:
        if (count := self.ask("GET", f"clubs/{self.club}/sheets")["count"]) != len(self.sheets):
            yield f"{count} sheets are there, and {len(self.sheets)} were acknowledged"
        season = dict.fromkeys(self.players, 0)
        for pk, entries in self.sheets.items():
            sheet = self.ask("GET", f"sheets/{pk}")
            history = self.ask("GET", f"sheets/{pk}/history")["results"]
            deals = [_entry(deal) for deal in sheet["deals"]]
            yield from _differences(
                f"history of {pk}", [_entry(each) for each in history if each["number"]], entries
            )
            yield from _differences(
                f"deals of {pk}", deals, list({each.number: each for each in entries}.values())
            )
            recount = [sum(deal.score for deal in deals if deal.declarer == seat) for seat in (1, 2, 3)]
            if (totals := [row["total"] for row in sheet["standings"]]) != recount:
                yield f"standings of {pk} are {totals}, and its deals make {recount}"
            for player, total in zip(self.players, recount, strict=True):
                season[player] += total
        table = {
            row["player"]: row["score"] for row in self.ask("GET", f"seasons/{self.season}")["standings"]
        }
        if table != season:
            yield f"standings of the season are {table}, and its deals make {season}"


def _entry(said: dict[str, Any]) -> Entry:
    return Entry(said["number"], said["revision"], said["facts"]["declarer"], said["score"])


def _differences(place: str, found: list[Entry], acknowledged: list[Entry]) -> Iterator[str]:
    yield from (f"lost from the {place}: {entry}" for entry in Counter(acknowledged) - Counter(found))
    yield from (f"too many in the {place}: {entry}" for entry in Counter(found) - Counter(acknowledged))


class Player(Writer):
    """Plays one online game after another against bots. Told to stop, it first plays the deal to its end."""

    def __init__(self, url: str, token: str, seed: int, game: str) -> None:
        super().__init__(url, token, seed)
        self.game = game
        self.seen: dict[str, dict[int, list[str]]] = {}  # by game and deal, the moves so far
        self.waits_ended = 0

    @property
    def progress(self) -> int:
        """The bots' moves: a player who is out of a game of 31 only watches."""
        return self.waits_ended

    def write(self) -> None:
        while not self.stopping.is_set():
            state = self.create("practice", game=self.game, level="beginner")
            self.seen[state["id"]] = {}
            last_deal, moved = None, time.monotonic()
            while not state["finished"] and (last_deal is None or state["number"] <= last_deal):
                if self.stopping.is_set() and last_deal is None:
                    last_deal = state["number"]
                before, state = state, self._step(state)
                self._note(before, state)
                moved = moved if state["version"] == before["version"] else time.monotonic()
                if time.monotonic() - moved > PATIENCE:
                    raise BrokenPromiseError(f"game {state['id']} does not go on")

    def _step(self, state: dict[str, Any]) -> Any:
        path = f"practice/{state['id']}"
        if not state["legal"]:
            time.sleep(0.03)
            return self.ask("GET", path)
        move = next((move for move in ("p", "knock") if move in state["legal"]), state["legal"][0])
        # A move whose answer was lost is stale when it is sent again.
        after = self.ask("POST", f"{path}/moves", {"version": state["version"], "move": move}, harmless=409)
        self.acknowledged += bool(after)
        return after or self.ask("GET", path)

    def _note(self, before: dict[str, Any], state: dict[str, Any]) -> None:
        if state["version"] < before["version"]:
            raise BrokenPromiseError(f"game {state['id']} went back to version {state['version']}")
        self.waits_ended += not before["legal"] and state["version"] > before["version"]
        if state["view"]:
            if self._lacks_moves(state["id"], state):
                raise BrokenPromiseError(f"game {state['id']} lost moves in deal {state['number']}")
            self.seen[state["id"]][state["number"]] = state["view"]["moves"].split()

    def _lacks_moves(self, game: str, deal: dict[str, Any]) -> bool:
        seen = self.seen[game].get(deal["number"], [])
        return bool(deal["view"]["moves"].split()[: len(seen)] != seen)

    def audit(self) -> Iterator[str]:
        for game, seen in self.seen.items():
            played = self.ask("GET", f"practice/{game}/deals?limit=1000")["results"]
            numbers = [deal["number"] for deal in played]
            if numbers != list(range(1, len(numbers) + 1)) or len(numbers) < max(seen, default=0) - 1:
                yield f"game {game} has the deals {numbers}, and had come to deal {max(seen)}"
            yield from (
                f"game {game} lost moves in deal {deal['number']}"
                for deal in played
                if self._lacks_moves(game, deal)
            )
