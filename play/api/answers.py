"""What the API says of a table: each serializer for the schema, and the function that fills it."""

from datetime import timedelta
from typing import Any

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse
from rest_framework import serializers

from core.api.bodies import numbers_field, texts_field
from core.links import shareable
from play import daily
from play.match import CLOCK, Match
from play.models import Level, OnlineTable
from scoring.api.answers import StandingField, standings_answer
from scoring.models import CardGame, Sheet


class ClockSerializer(serializers.Serializer):
    left = serializers.ListField(
        child=serializers.FloatField(allow_null=True), help_text="By seat, in seconds. Null for a bot."
    )
    running = serializers.IntegerField(allow_null=True, help_text="The seat whose time runs.")
    runs_out_at = serializers.DateTimeField(allow_null=True)
    out_of_time = numbers_field(help_text="The seats whose time for this deal is up.")


def clock_answer(match: Match) -> dict[str, Any] | None:
    """Describes the clock as of the last change, so that the answer stays the same while somebody thinks."""
    table = match.table
    if not table.clock:
        return None
    left = {seat: CLOCK - timedelta(milliseconds=table.time_used.get(str(seat), 0)) for seat in match.people}
    return {
        "left": [None if chair.bot else left[chair.seat].total_seconds() for chair in match.chairs],
        "running": table.on_clock,
        "runs_out_at": table.changed + left[table.on_clock] if table.on_clock else None,
        "out_of_time": table.out_of_time,
    }


class StandInMoveSerializer(serializers.Serializer):
    number = serializers.IntegerField(help_text="Of the deal.")
    move = serializers.CharField()


class PracticeSerializer(serializers.Serializer):
    id = serializers.CharField()
    game = serializers.ChoiceField(CardGame.choices)
    level = serializers.ChoiceField(Level.choices)
    version = serializers.IntegerField()
    finished = serializers.BooleanField()
    seat = serializers.IntegerField(help_text="The caller's row in `standings`, from 1.")
    number = serializers.IntegerField(help_text="Of the deal.")
    view = serializers.DictField(allow_null=True, help_text="Null while no deal is on the table.")
    legal = texts_field(help_text="Empty while the seat waits.")
    offers = texts_field(help_text="Moves that are never needed.")
    bock = serializers.BooleanField(help_text="Whether the deal on the table counts double.")
    result = serializers.CharField(allow_null=True, help_text="The deal's score, explained, once it is over.")
    standings = serializers.ListField(child=StandingField(), help_text="In seat order.")
    vacant = numbers_field(help_text="Seats kept for friends.")
    away = numbers_field(help_text="Seats that a bot stands in for.")
    warned = numbers_field(help_text="Seats that a bot will stand in for at `stand_in_at`.")
    stand_in_at = serializers.DateTimeField(allow_null=True)
    stand_in_moves = StandInMoveSerializer(
        many=True, help_text="Made for the caller since its own last move."
    )
    asking = numbers_field(help_text="Seats that have asked the caller for another game.")
    declined = numbers_field(help_text="Seats that have said no to this game.")
    day = serializers.DateField(allow_null=True, help_text="Of a Daily.")
    club = serializers.CharField(allow_null=True, help_text="Of a club's own Daily.")
    ranked = serializers.BooleanField(help_text="Whether this is the first attempt at a Daily, and in time.")
    deadline = serializers.DateTimeField(allow_null=True, help_text="For finishing a Daily.")
    duplicate = serializers.CharField(allow_null=True, help_text="The duplicate round that it belongs to.")
    open_to = serializers.CharField(allow_null=True, help_text="The club whose members may join.")
    clock = ClockSerializer(allow_null=True)

    def to_representation(self, seated: tuple[Match, int]) -> dict[str, Any]:
        match, seat = seated
        table = match.table
        return {
            "id": str(table.pk),
            "game": table.sheet.game,
            "level": table.level,
            "version": table.version,
            "finished": table.finished,
            "seat": seat,
            "number": table.number,
            "view": match.view(seat),
            "legal": match.legal(seat),
            "offers": match.offers(seat),
            "bock": match.is_bock,
            "result": match.state.summary(table.number) if match.shows_result else None,
            "standings": standings_answer(match.state),
            "vacant": [chair.seat for chair in match.chairs if chair.vacant],
            "away": table.away,
            "warned": table.warned,
            "stand_in_at": table.stand_in_at if table.warned else None,
            "stand_in_moves": [{"number": number, "move": move} for number, move in match.made_for(seat)],
            "asking": match.asking(seat),
            "declined": table.declined,
            "day": table.day,
            "club": table.daily_of_id,
            "ranked": bool(table.day) and not daily.why_unranked(table),
            "deadline": table.day and daily.deadline(table.day),
            "duplicate": match.duplicate and match.duplicate.round_id,
            "open_to": table.open_to_id,
            "clock": clock_answer(match),
        }


class SeatedSerializer(PracticeSerializer):
    token = serializers.CharField(help_text="The Bearer token for this seat.")
    code = serializers.CharField(allow_null=True, help_text="With this, friends join.")
    url = serializers.CharField(allow_null=True, help_text="The same for their browsers.")

    def to_representation(self, seated: tuple[Match, int]) -> dict[str, Any]:
        match, seat = seated
        code = match.table.code if match.invites else None
        url = code and _join_url(self.context["request"], code)
        token = match.chairs[seat - 1].token
        return super().to_representation(seated) | {"token": token, "code": code, "url": url}


class HintSerializer(serializers.Serializer):
    move = serializers.CharField()
    equal = texts_field(help_text="The cards that are equal to it.")
    level = serializers.CharField(help_text="`expert`, or `club` if the expert was not ready in time.")
    reasons = texts_field(help_text="Codes.")
    text = serializers.CharField(help_text="The reasons in words.")


class PlayedDealSerializer(serializers.Serializer):
    number = serializers.IntegerField()
    view = serializers.DictField()
    shown = serializers.DictField(help_text="Turned up at the end: the `skat`, or 31's `hands` by seat.")


class SeatLinkSerializer(serializers.Serializer):
    seat = serializers.IntegerField()
    name = serializers.CharField()
    taken = serializers.BooleanField()
    code = serializers.CharField()
    url = serializers.CharField()


class OnlineSheetSerializer(serializers.Serializer):
    seats = SeatLinkSerializer(many=True)

    def to_representation(self, sheet: Sheet) -> dict[str, Any]:
        match = Match.load(get_object_or_404(OnlineTable, sheet=sheet).pk)
        seats = [
            {"seat": chair.seat, "name": match.state.name(chair.seat), "taken": not chair.vacant}
            | {"code": chair.code, "url": _join_url(self.context["request"], chair.code)}
            for chair in match.chairs
        ]
        return {"seats": seats}


def _join_url(request: HttpRequest, code: str | None) -> str:
    return shareable(request, reverse("play_join", args=[code]))
