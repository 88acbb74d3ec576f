"""Signing up and checking in."""

from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import fetch, own
from clubs.models import Role
from core.api.base import Endpoint, OpenEndpoint, creates, takes
from core.api.bodies import Body, Keyed, Partial, flag, id_field, name_field
from core.api.filters import Contains, Filters, NameFilters, among, by_id, by_number
from scoring.models import CardGame
from tournaments.common.api_fields import ids_field, one_of
from tournaments.events.services import cash, entries, moves
from tournaments.events.services.events import set_sign_up
from tournaments.events.services.lock import event_lock
from tournaments.limits import CENTS, EVENT_SERIES, SIGN_UPS
from tournaments.models import Entry, Event, SignUp

WORK = "page"


class EntryStateSerializer(Body):
    status = serializers.ChoiceField(Entry.Status.choices, help_text="Holds from the next seating on.")
    entry_paid = serializers.IntegerField(**CENTS, help_text="In cents, in all.")
    games_paid = serializers.IntegerField(**CENTS, help_text="For series and lost games.")
    prize_paid = serializers.IntegerField(**CENTS)


class EntryChangeSerializer(Partial, EntryStateSerializer):
    from_series = serializers.IntegerField(
        **EVENT_SERIES,
        help_text="With `status`: the player gives up the seats from this series on. "
        "By default, those after the list that the player is still playing.",
    )


class EntrySerializer(EntryStateSerializer):
    id = serializers.CharField()
    player = serializers.CharField(source="player_id")
    name = serializers.CharField(source="__str__")
    number = serializers.IntegerField(help_text="The start number.")
    substitute = serializers.BooleanField()
    team = serializers.CharField(source="team_id", allow_null=True)
    tandem = serializers.CharField(source="tandem_id", allow_null=True)
    entry_paid = serializers.IntegerField(source="paid.entry", help_text="In cents, in all.")
    games_paid = serializers.IntegerField(source="paid.games", help_text="For series and lost games.")
    prize_paid = serializers.IntegerField(source="paid.prize")


class CheckInSerializer(Keyed):
    player = id_field(required=False)
    sign_up = id_field(required=False)
    name = name_field(required=False, help_text="The club's player of that name, or else a new guest.")
    another = flag("A new guest although the club knows the name.")
    home_club = name_field(required=False, allow_blank=True, help_text="With `name`.")
    paid = flag("The entry fee.")
    rankings = ids_field(required=False)


class SignUpSerializer(Body):
    id = serializers.CharField(read_only=True)
    name = name_field()
    home_club = name_field(required=False, allow_blank=True)


class SignUpLinkSerializer(serializers.Serializer):
    url = serializers.CharField(allow_null=True)
    code = serializers.CharField(
        allow_null=True, help_text="For `sign-up/{code}`. Null while the link is off."
    )


class AnnouncementSerializer(serializers.Serializer):
    name = serializers.CharField()
    game = serializers.ChoiceField(CardGame.choices)
    played_on = serializers.DateField()
    starts_at = serializers.TimeField(allow_null=True)
    venue = serializers.CharField()


class EntryFilters(Filters):
    name = Contains("player__name")
    player = by_id()
    number = by_number(help_text="The start number.")
    status = among(Entry.Status.choices)
    team = by_id()


class Entries(Endpoint):
    serializer_class = EntrySerializer
    filters = EntryFilters
    is_new = False

    def get(self, request: Request, pk: str) -> Response:
        """Who has checked in. For scorekeepers."""
        event = fetch(Event, pk, self.user, Role.SCOREKEEPER)
        return self.page(event.entries.select_related("player").prefetch_related("payments"))

    @creates(CheckInSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Checks in a `player`, a `sign_up` or a `name`. For somebody who is here already it answers 200."""
        event, body = fetch(Event, pk, self.user, Role.SCOREKEEPER), self.read()
        entry = self.create_once(Entry, lambda: self._check_in(event, body))[0]
        return self.answer(entry, self.is_new)

    def _check_in(self, event: Event, body: dict[str, Any]) -> Entry:
        rankings = own(event.rankings.all(), body.get("rankings", ()), "rankings")
        details = {"author": self.user, "paid": body.get("paid", False), "rankings": rankings}
        another = body.get("another", False)
        match one_of(body, "player", "sign_up", "name"):
            case "player":
                [player] = own(event.club.players.all(), [body["player"]], "player")
                entry, self.is_new = entries.check_in_one(event, player, **details)
            case "sign_up":
                [listed] = own(event.sign_ups.all(), [body["sign_up"]], "sign_up")
                entry, self.is_new = entries.check_in_by_name(
                    event, listed.name, another=another, listed=listed, **details
                )
            case _:
                details["home_club"] = body.get("home_club", "")
                entry, self.is_new = entries.check_in_by_name(event, body["name"], another=another, **details)
        return entry


class OneEntry(Endpoint):
    serializer_class = EntrySerializer

    def get(self, request: Request, pk: str) -> Response:
        """One player's check-in. For scorekeepers."""
        return self.answer(fetch(Entry, pk, self.user, Role.SCOREKEEPER))

    @takes(EntryChangeSerializer)
    def put(self, request: Request, pk: str) -> Response:
        """What is left out stays as it is. A new amount books the difference in the cash book."""
        entry, body = fetch(Entry, pk, self.user, Role.SCOREKEEPER), self.read()
        with event_lock(entry, even_if_finished=True):
            from_series = body.pop("from_series", None)
            if "status" in body:
                moves.set_status(entry, body.pop("status"), author=self.user, from_series=from_series)
            for name, total in body.items():
                cash.set_paid(entry, name.removesuffix("_paid"), total, author=self.user)
        return self.answer(entry)

    def delete(self, request: Request, pk: str) -> None:
        """Takes back a check-in, unless the player has a seat or has paid."""
        entries.remove_entry(fetch(Entry, pk, self.user, Role.SCOREKEEPER))


class SignUpLink(Endpoint):
    serializer_class = SignUpLinkSerializer

    def get(self, request: Request, pk: str) -> Response:
        """The link by which anybody can sign up, if it is on."""
        return self.link("sign_up", fetch(Event, pk, self.user, Role.SCOREKEEPER).sign_up_code)

    def put(self, request: Request, pk: str) -> Response:
        """Turns on the link by which anyone can sign up, and gives it."""
        set_sign_up(fetch(Event, pk, self.user, Role.SCOREKEEPER), is_open=True)
        return self.get(request, pk)

    def delete(self, request: Request, pk: str) -> None:
        """Closes the sign-up."""
        set_sign_up(fetch(Event, pk, self.user, Role.SCOREKEEPER), is_open=False)


class SigningUp(OpenEndpoint):
    serializer_class = AnnouncementSerializer

    def get(self, request: Request, code: str) -> Response:
        """What one signs up for."""
        return self.answer(get_object_or_404(Event, sign_up_code=code))

    @takes(SignUpSerializer)
    def post(self, request: Request, code: str) -> None:
        """Puts a name on the list. Needs no account."""
        SIGN_UPS.count_guest(request)
        entries.sign_up(get_object_or_404(Event, sign_up_code=code), **self.read())


class SignUps(Endpoint):
    serializer_class = SignUpSerializer
    filters = NameFilters

    def get(self, request: Request, pk: str) -> Response:
        """Those who have signed up, and not checked in yet."""
        return self.page(fetch(Event, pk, self.user, Role.SCOREKEEPER).sign_ups.all())


class OneSignUp(Endpoint):
    def delete(self, request: Request, pk: str) -> None:
        """Strikes the name from the list."""
        entries.strike_sign_up(fetch(SignUp, pk, self.user, Role.SCOREKEEPER))
