"""Tables as an app and a browser see them. The bots' tasks are run on the spot."""

import re
from datetime import timedelta
from uuid import UUID

from django.db.models import F
from django.test import Client

from core.prepared import prepared
from engine.bots.levels import choose
from engine.skat.cards import DECK as SKAT_DECK
from engine.thirty_one.hands import DECK
from play.models import Chair, OnlineTable
from play.tasks import take_turn
from tests.api import Api


@prepared
def due_versions(pk):
    return OnlineTable.objects.filter(pk=pk, heartbeat_at__isnull=False).values_list("version")


def let_bots_move(pk):
    while due := due_versions(UUID(str(pk))):
        take_turn(str(pk), *due[0])


def stack(pk, top, moves="", due=False):
    """Lays other cards on the table: these first, then the rest of the pack. Seat 1 is rearhand."""
    table = OnlineTable.objects.get(pk=pk)
    cards, deck = re.split("[ .]", top), SKAT_DECK if table.sheet.game == "skat" else DECK
    table.cards, table.moves = ".".join(cards + [card for card in deck if card not in cards]), moves
    table.heartbeat_at = table.heartbeat_at if due else None
    table.save()


def pass_time(pk, *, silent=(), **span):
    """During which the seats in `silent` did not ask for the table."""
    back = timedelta(**span)
    OnlineTable.objects.filter(pk=pk).update(
        **{name: F(name) - back for name in ("changed", "heartbeat_at", "stand_in_at")}
    )
    Chair.objects.filter(table=pk, seat__in=silent).update(seen=F("seen") - back)


class Seat:
    def __init__(self, first):
        self.first, self.id, self.path = first, first["id"], f"practice/{first['id']}"
        self.api = Api(authorization=f"Bearer {first['token']}")

    @classmethod
    def open(cls, game="skat", api=None, **details):
        return cls((api or Api()).post("practice", game=game, **details).json())

    @classmethod
    def join(cls, code, **details):
        return cls(Api().post("practice/join", code=code, **details).json())

    @property
    def state(self):
        return self.api.get(self.path).json()

    def send(self, move, version=None):
        return self.api.post(f"{self.path}/moves", version=version or self.state["version"], move=move)

    def move(self, *moves):
        for move in moves:
            response = self.send(move)
            assert response.status_code == 200, response.json()
        return response.json()


def sensibly(state):
    return "next" if state["legal"] == ["next"] else choose(state["view"], "club", 1)


def timidly(state):
    return next((move for move in ("p", "knock", "stand") if move in state["legal"]), state["legal"][0])


def play_on(*seats, pick=timidly, until=lambda state: state["finished"]):
    while True:
        let_bots_move(seats[0].id)
        for seat in seats:
            state = seat.state
            if until(state):
                return state
            if state["legal"]:
                assert seat.send(pick(state), state["version"]).status_code == 200
                break
        else:
            raise AssertionError(f"Nobody can move: {state}")


class Browser:
    def __init__(self, user=None, **headers):
        self.client = Client(headers=headers)
        if user:
            self.client.force_login(user)

    def start(self, path="/play/skat/new", **typed):
        response = self.client.post(path, typed)
        assert response.status_code == 302, response.text
        self.path, self.id = response.url, response.url.rpartition("/")[2]
        return self

    def page(self, query=""):
        return self.client.get(self.path + query).text

    def move(self, move):
        return self.client.post(
            self.path, {"version": OnlineTable.objects.get(pk=self.id).version, "move": move}
        )

    @property
    def seat(self):
        """The same seat through the API, which is quicker to play from."""
        return Seat({"id": self.id, "token": Chair.objects.get(table=self.id, seat=1).token})


def two_friends(game="skat", **details):
    """At Skat the friend, in seat 3, speaks first."""
    host = Seat.open(game, friends=[3], **details)
    return host, Seat.join(host.first["code"], name="Bert")


def two_browsers():
    """The same at Skat, on the pages."""
    anna = Browser().start("/play/skat/table", name="Anna", level="club", seat_2="bot", seat_3="friend")
    return anna, Browser().start(f"/play/join/{OnlineTable.objects.get(pk=anna.id).code}", name="Bert")


def words(html):
    """What a page shows."""
    return " ".join(re.sub(r"<[^>]*>", " ", html).split())
