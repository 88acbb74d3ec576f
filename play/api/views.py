"""Practice tables, and a club's sheet played online."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import fetch
from clubs.models import Club, Role
from core.api.base import Endpoint, creates, takes
from core.api.bodies import Body, flag, id_field, key_field, numbers_field, optional_number
from core.api.filters import Filters, Waiting, by_number
from core.errors import Refused
from core.work import work
from engine.thirty_one.rules import SEATS
from play import daily, dealing, visitors
from play.api import answers
from play.api.base import PlayEndpoint
from play.match import Match
from play.models import HOST, NICKNAME_LENGTH, Chair, Level, OnlineTable, Pace, Profile
from play.reasons import reason_text
from play.services import hints, own_games, presence, profiles, rematch, seats, tables, turns
from scoring.api.answers import RulesField, SheetSerializer, sheet_answer
from scoring.games import CARD_GAMES
from scoring.limits import DEALS
from scoring.models import CardGame, Sheet

WORK = "play"


class NewPracticeSerializer(Body):
    game = serializers.ChoiceField(CardGame.choices)
    level = serializers.ChoiceField(
        Level.choices, default=Level.EXPERT, help_text="A Daily is always `expert`."
    )
    daily = flag(default=False)
    club = serializers.CharField(
        max_length=40,
        required=False,
        help_text="Whose Daily: a club's id or `everyone`. By default the first club's.",
    )
    nickname = serializers.CharField(
        max_length=NICKNAME_LENGTH, required=False, help_text="For leaderboards."
    )
    seats = serializers.IntegerField(min_value=SEATS[0], max_value=SEATS[-1], required=False)
    friends = numbers_field(max_length=SEATS[-1], required=False, help_text="Their seats.")
    rules = RulesField(required=False, help_text="As for a sheet.")
    deals = optional_number(DEALS, "By default, the usual length.")
    clock = flag("Four minutes for each player and deal.")
    open_to = id_field(required=False, help_text="One of the caller's clubs, whose members may join.")
    key = key_field(required=False)


class PutOnlineSerializer(Body):
    clock = flag("Four minutes for each player and deal.", default=False)


class JoinSerializer(Body):
    code = serializers.SlugField(max_length=64)
    name = serializers.CharField(max_length=NICKNAME_LENGTH, default="")
    seat = serializers.IntegerField(
        min_value=1, max_value=SEATS[-1], required=False, help_text="A vacant one."
    )


class MoveSerializer(Body):
    version = serializers.IntegerField()
    move = serializers.CharField(max_length=64)


class Practice(PlayEndpoint):
    @creates(NewPracticeSerializer, gives=answers.SeatedSerializer)
    @transaction.atomic
    def post(self, request: Request) -> Response:
        """Starts a match, with no account needed. An unfinished first Daily is continued, with a 200."""
        body, chair = self.read(), request.auth
        if body["daily"] and isinstance(chair, Chair) and chair.profile and chair.profile.user_id:
            raise PermissionDenied(_("This seat belongs to an account. Start the Daily with its token."))
        if "open_to" in body:
            body["open_to"] = fetch(Club, body["open_to"], self.user)
        profile = self.ensure_profile()
        if "nickname" in body:
            profiles.rename(profile, nickname=body["nickname"])
        is_new = False  # for a repeat of a key

        def create() -> OnlineTable:
            nonlocal is_new
            match, is_new = _open(request, profile, body)
            return match.table

        # Strangers cannot be told apart, so a key would hand one's seat to another.
        table = self.create_once(OnlineTable, create)[0] if profile.user_id else create()
        return self.answer((Match.load(table.pk), HOST), is_new)


def _open(request: Request, profile: Profile, body: dict[str, Any]) -> tuple[Match, bool]:
    chosen = ("seats", "friends", "clock", "open_to", "rules", "deals")
    game, shape = body["game"], {name: body[name] for name in chosen if name in body}
    if body["daily"] and shape:
        raise Refused("fixed_in_daily", next(iter(shape)), _("The Daily is the same for everyone."))
    if body["daily"]:
        club = daily.chosen_club(request.user, body.get("club"))
        return tables.open_daily(profile, game=game, pace=Pace.INSTANT, club=club)
    if "club" in body:
        raise Refused("not_online", "club", _("Only a Daily is played for a club’s leaderboard."))
    shape["rules"] = CARD_GAMES[game].read_rules(shape.get("rules", {}))
    pace = Pace.BRISK if shape.get("friends") else Pace.INSTANT
    return tables.open_table(profile, level=body["level"], pace=pace, **shape), True


class Join(PlayEndpoint):
    @takes(JoinSerializer, gives=answers.SeatedSerializer)
    def post(self, request: Request) -> Response:
        """Takes a seat at a friend's table or on a club's sheet, by the last part of its link."""
        body = self.read()
        match = seats.invited_to(body["code"])
        if not request.auth and not request.user.is_authenticated:
            seats.chairs_for(match, body["code"], None)  # refuses before a guest is made
        return self.answer(seats.join(match, self.ensure_profile(), **body))


class OnePractice(PlayEndpoint):
    @takes(Waiting, gives=answers.PracticeSerializer)
    def get(self, request: Request, pk: str) -> Response:
        """The table as the caller's seat sees it."""
        match, seat = self.seated(pk)
        match = presence.poll(match, seat)
        self.wait_for(*presence.topics(match), again_in=presence.poll_again_in(match))
        return self.answer((match, seat))

    def delete(self, request: Request, pk: str) -> None:
        """Takes the game off the caller's list. For seven days it can be brought back."""
        own_games.remove(*self.seated(pk))


class BringBack(PlayEndpoint):
    serializer_class = answers.PracticeSerializer

    def post(self, request: Request, pk: str) -> Response:
        """Puts a removed game back on the caller's list."""
        match, seat = self.seated(pk)
        own_games.bring_back(match, seat)
        return self.answer((match, seat))


class FriendsSeat(PlayEndpoint):
    serializer_class = answers.SeatedSerializer

    def post(self, request: Request, pk: str, number: int) -> Response:
        """Frees a friend's seat, which the table's `code` then gives again."""
        match, seat = self.seated(pk)
        match = seats.free_friends_seat(match, seat, other=number)
        return self.answer((match, seat))


class Moves(PlayEndpoint):
    @takes(MoveSerializer, gives=answers.PracticeSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """One of `legal` or `offers`."""
        match, seat = self.seated(pk)
        match = turns.make_move(match, seat, exact=True, **self.read())
        return self.answer((match, seat))


@work("analysis")
class Hint(PlayEndpoint):
    serializer_class = answers.HintSerializer

    def get(self, request: Request, pk: str) -> Response:
        """What the expert would do with this seat's view, and why. It takes up to a few seconds."""
        hint = hints.wait_for(*self.seated(pk))
        move, *equal = hint.moves
        reasons = {"reasons": [each.code for each in hint.reasons], "text": reason_text(hint)}
        return Response({"move": move, "equal": equal, "level": hint.level, **reasons})


class PlayedDeals(PlayEndpoint):
    serializer_class = answers.PlayedDealSerializer
    filters = Filters.by(number=by_number())

    def get(self, request: Request, pk: str) -> Response:
        """The finished deals, as this seat saw them."""
        match, seat = self.seated(pk)
        deals = []
        for each in self.rows_of_page(match.table.played.all()):
            log = match.replay(each)
            view = dealing.view(log, each.setup["order"], seat)
            deals.append({"number": each.number, "view": view, "shown": log.shown})
        return self.get_paginated_response(deals)


class Again(PlayEndpoint):
    serializer_class = answers.SeatedSerializer

    def post(self, request: Request, pk: str) -> Response:
        """A new match for the same seats. It waits until the other people have asked for it too."""
        match, seat = self.seated(pk)
        visitors.NEW_GAMES.count_guest(request)
        return self.answer(rematch.play_again(match, seat))

    def delete(self, request: Request, pk: str) -> None:
        """Says no to the new match that somebody else has asked for."""
        rematch.decline(*self.seated(pk))


class PracticeSheet(PlayEndpoint):
    serializer_class = SheetSerializer

    def get(self, request: Request, pk: str) -> Response:
        """The table's score sheet."""
        return Response(sheet_answer(presence.poll(*self.seated(pk)).state))


class OnlineSheet(Endpoint):
    serializer_class = answers.OnlineSheetSerializer

    def get(self, request: Request, pk: str) -> Response:
        """The links to the seats of a sheet that is played online."""
        return self.answer(fetch(Sheet, pk, self.user, Role.SCOREKEEPER))

    @creates(PutOnlineSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Has a sheet without results played online, and gives a link for each seat."""
        sheet = fetch(Sheet, pk, self.user, Role.SCOREKEEPER)
        return self.answer(sheet, tables.put_online(sheet, **self.read()))

    def delete(self, request: Request, pk: str) -> None:
        """Ends online play. The finished deals stay on the sheet."""
        tables.take_offline(fetch(Sheet, pk, self.user, Role.SCOREKEEPER))


class OnlineSeat(Endpoint):
    serializer_class = answers.OnlineSheetSerializer

    def post(self, request: Request, pk: str, number: int) -> Response:
        """Frees the seat and gives it a new link."""
        sheet = fetch(Sheet, pk, self.user, Role.SCOREKEEPER)
        seats.free_seat(sheet, number)
        return self.answer(sheet)
