from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import reverse
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import fetch, own
from clubs.models import Club, Role
from core.api.base import Endpoint, OpenEndpoint, creates, takes
from core.api.bodies import Body, flag, id_field, key_field, optional_number
from core.links import shareable
from core.models import NAME_LENGTH
from core.rates import address_of
from scoring.api.answers import RulesField, SheetSerializer, sheet_answer
from scoring.api.base import TableEndpoint
from scoring.api.requests import KITTY, MOST_SEATS, OPTIONAL
from scoring.games import CARD_GAMES
from scoring.limits import DEALS
from scoring.models import CURRENCY_SIGNS, CardGame, Sheet
from scoring.selectors import load
from scoring.services import lists as services

WORK = "save"


class ListNamesSerializer(Body):
    names = serializers.ListField(
        child=serializers.CharField(max_length=NAME_LENGTH), max_length=50, help_text="Clockwise from seat 1."
    )
    key = key_field(required=False)


class NewListSerializer(ListNamesSerializer):
    game = serializers.ChoiceField(CardGame.choices)
    deals = optional_number(DEALS, "Without it, the list has an open end.", allow_null=True)
    rules = RulesField(**OPTIONAL)
    currency = serializers.ChoiceField(list(CURRENCY_SIGNS), required=False)
    kitty = flag(KITTY)


class StartedListSerializer(SheetSerializer):
    token = serializers.CharField(help_text="The Bearer token for `sheets/{id}/...`. It opens nothing else.")
    url = serializers.CharField(help_text="Whoever opens it can write on the list.")
    watch_url = serializers.CharField(allow_null=True, help_text="Whoever opens it can follow the list.")


class AdoptionSerializer(Body):
    token = serializers.RegexField(r"^[0-9a-z]+$", max_length=64, help_text="The list's.")
    players = serializers.ListField(
        child=id_field(allow_null=True),
        max_length=MOST_SEATS,
        help_text="By seat, one of the club's players. Null adds a guest under the name on the list.",
    )
    key = key_field(required=False)


class Lists(OpenEndpoint):
    @creates(NewListSerializer, gives=StartedListSerializer)
    def post(self, request: Request) -> Response:
        """Starts a list that belongs to no club. Needs no account."""
        body = self.read()
        body["rules"] = CARD_GAMES[body.pop("game")].read_rules(body.get("rules"))
        if "key" in body:  # strangers may pick the same one, and must not get each other's list
            body["key"] = [body["key"], request.user.pk or address_of(request)]
        services.NEW_LISTS.count_guest(request)
        sheet, is_new = services.start_list(**body)
        return _with_links(request, sheet, 201 if is_new else 200)


class Names(TableEndpoint):
    @takes(ListNamesSerializer, gives=SheetSerializer)
    def put(self, request: Request, pk: str) -> Response:
        """Corrects the names on a list without an account."""
        sheet, author = self.managed_sheet(pk)
        written = services.rename_players(sheet, author=author, **self.read())
        return Response(sheet_answer(written.state))


class Adoption(Endpoint):
    @creates(AdoptionSerializer, gives=SheetSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Makes a list without an account the club's. Sent again, it corrects who is who."""
        club, body = fetch(Club, pk, self.user, Role.SCOREKEEPER), self.read()
        sheet = get_object_or_404(Sheet, table_code=body["token"])
        if sheet.has_expired or sheet.club not in (None, club):
            raise Http404
        known = iter(own(club.players.all(), [each for each in body["players"] if each], "players"))
        players = [next(known) if each else None for each in body["players"]]
        written = services.adopt_list(
            sheet, club=club, author=self.user, players=players, key=body.get("key")
        )
        return Response(sheet_answer(written.state), 201 if sheet.is_guest_list else 200)


class GivingBack(Endpoint):
    serializer_class = StartedListSerializer

    def post(self, request: Request, pk: str) -> Response:
        """Makes an adopted list one without an account again. For whoever adopted it, and for owners."""
        sheet = fetch(Sheet, pk, self.user, Role.SCOREKEEPER)
        return _with_links(request, services.give_back(sheet, author=self.user).sheet, 200)


def _with_links(request: Request, sheet: Sheet, status: int) -> Response:
    links = {
        "token": sheet.table_code,
        "url": shareable(request, reverse("sit_down", args=[sheet.table_code])),
        "watch_url": sheet.watch_code and shareable(request, reverse("watch", args=[sheet.watch_code])),
    }
    return Response(sheet_answer(load(sheet)) | links, status)
