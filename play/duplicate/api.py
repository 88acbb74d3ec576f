"""Duplicate rounds. Their tables are played through `practice/{id}`."""

from typing import Any

from django.utils import timezone
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import fetch, with_own
from clubs.models import Club, Role
from core.api.base import Endpoint, creates, takes
from core.api.bodies import Body, Keyed, Partial, flag, id_field, name_field, numbers_field, texts_field
from core.api.filters import Filters, Waiting, whether
from play.api.answers import SeatedSerializer
from play.duplicate import comparison, rounds, seating, selectors
from play.models import DuplicateEntry, DuplicateRound, Level, Pace
from scoring.wording.deals import explain_line

WORK = "page"


class DuplicateTermsSerializer(Body):
    name = name_field()
    together = flag("At one time, against each other.")
    deals = serializers.ChoiceField(list(selectors.LENGTHS), required=False)
    level = serializers.ChoiceField(Level.choices, required=False)
    clock = flag("Only if `together`, and then the default.")
    last_day = serializers.DateField(required=False, help_text="A week from now, or today if `together`.")
    season = id_field(required=False, allow_null=True)


class NewDuplicateSerializer(Keyed, DuplicateTermsSerializer):
    pass


class DuplicateChangeSerializer(Partial, DuplicateTermsSerializer):
    pass


class ListedDuplicateSerializer(DuplicateTermsSerializer):
    id = serializers.CharField()
    club = serializers.CharField(source="club_id")
    season = serializers.CharField(source="season_id", allow_null=True)
    ends_at = serializers.SerializerMethodField()
    finished = serializers.BooleanField()

    @extend_schema_field(serializers.DateTimeField)
    def get_ends_at(self, round: DuplicateRound) -> str:
        return serializers.DateTimeField().to_representation(selectors.ends_at(round))


class DuplicateEntrySerializer(serializers.Serializer):
    id = serializers.CharField()
    player = serializers.CharField(source="player_id")
    name = serializers.CharField(source="player")
    table = serializers.IntegerField(source="table.number", allow_null=True, help_text="Null until dealt.")
    seat = serializers.IntegerField()
    played = serializers.IntegerField(help_text="Deals finished.")


class DuplicateStandingSerializer(serializers.Serializer):
    player = serializers.CharField(source="entry.player_id")
    rank = serializers.IntegerField()
    score = serializers.FloatField(help_text="As in Synchronskat.")
    scores = serializers.ListField(child=serializers.FloatField(), help_text="Of each deal.")
    points = serializers.IntegerField(help_text="At the player's own table, by Seeger-Fabian.")
    won = serializers.IntegerField()
    lost = serializers.IntegerField()
    sheet = serializers.CharField(source="entry.sheet_id", allow_null=True, help_text="In the season.")


class DuplicateSerializer(ListedDuplicateSerializer):
    entries = DuplicateEntrySerializer(many=True, source="listed")
    own = serializers.CharField(allow_null=True, help_text="The id of the caller's entry.")
    standings = DuplicateStandingSerializer(many=True, help_text="Empty until it is finished.")

    def to_representation(self, round: DuplicateRound) -> dict[str, Any]:
        entries, caller = list(selectors.entries_of(round)), self.context["request"].user
        vars(round).update(
            listed=entries,
            own=next((each.pk for each in entries if each.user_id == caller.pk), None),
            standings=selectors.results(round).standings if round.finished else [],
        )
        return super().to_representation(round)


class DuplicateSeatSerializer(serializers.Serializer):
    player = serializers.CharField(allow_null=True, help_text="Null for a bot.")
    points = serializers.IntegerField()
    score = serializers.FloatField()
    stood_in = serializers.BooleanField(help_text="Whether a bot moved for the player.")


class DuplicateTableSerializer(serializers.Serializer):
    number = serializers.IntegerField()
    moves = serializers.CharField(help_text="As in a record, where forehand is 0.")
    facts = serializers.DictField(help_text="As on a sheet.")
    explanation = serializers.CharField()
    seats = DuplicateSeatSerializer(many=True)


class DuplicateDealSerializer(serializers.Serializer):
    number = serializers.IntegerField()
    order = numbers_field(help_text="The seats of forehand, middlehand and rearhand.")
    cards = texts_field(help_text="Ten for each of them, and the skat.")
    tables = DuplicateTableSerializer(many=True)


class DuplicatePlayerSerializer(Body):
    player = id_field()


class EnterDuplicateSerializer(Body):
    player = id_field(required=False, help_text="For an account without a player. By default a new guest.")


class EndDuplicateSerializer(Body):
    at_once = flag("Otherwise it ends in ten minutes.", default=False)


class DuplicateEndpoint(Endpoint):
    serializer_class: type[serializers.Serializer] = DuplicateSerializer

    def round(self, pk: str, need: Role = Role.MEMBER) -> DuplicateRound:
        rounds.finish_if_due(round := fetch(DuplicateRound, pk, self.user, need))
        return round


class Rounds(DuplicateEndpoint):
    serializer_class = ListedDuplicateSerializer
    filters = Filters.by(finished=whether())

    def get(self, request: Request, pk: str) -> Response:
        """The club's duplicate rounds, the open ones first."""
        rounds.finish_due(club := fetch(Club, pk, self.user))
        return self.page(club.duplicate_rounds.all())

    @creates(NewDuplicateSerializer, gives=DuplicateSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Sets a round of the same deals of Skat."""
        club = fetch(Club, pk, self.user, Role.SCOREKEEPER)
        terms = with_own(self.read(), season=club.seasons)
        return self.create(DuplicateRound, lambda: rounds.set_round(club, **terms))


class OneRound(DuplicateEndpoint):
    @takes(Waiting)
    def get(self, request: Request, pk: str) -> Response:
        """Who has entered and how far they are, and once it is finished the standings."""
        round = self.round(pk)
        left = None if round.finished else (selectors.ends_at(round) - timezone.now()).total_seconds()
        self.wait_for(round.pk, round.club_id, again_in=left)
        return self.answer(round)

    @takes(DuplicateChangeSerializer)
    def put(self, request: Request, pk: str) -> Response:
        """Corrects it. What is left out stays as it is."""
        round = self.round(pk, Role.SCOREKEEPER)
        rounds.change_round(round, author=self.user, **with_own(self.read(), season=round.club.seasons))
        return self.answer(round)

    def delete(self, request: Request, pk: str) -> None:
        """Deletes a round in which nobody has finished a deal."""
        rounds.delete_round(self.round(pk, Role.SCOREKEEPER))


class OwnEntry(DuplicateEndpoint):
    @creates(EnterDuplicateSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Enters the caller."""
        round = self.round(pk)
        player = with_own(self.read(), player=round.club.players).get("player")
        return self.answer(round, seating.enter(round, self.user, player=player)[1])

    def delete(self, request: Request, pk: str) -> None:
        """Withdraws the caller, who has not been dealt any cards."""
        for entry in self.round(pk).entries.filter(user=self.user):
            seating.withdraw(entry)


class OwnSeat(DuplicateEndpoint):
    serializer_class = SeatedSerializer

    def post(self, request: Request, pk: str) -> Response:
        """Takes the caller's seat, which is the same every time."""
        return self.answer(seating.sit_down(self.round(pk), self.user, pace=Pace.INSTANT))


class Start(DuplicateEndpoint):
    def post(self, request: Request, pk: str) -> Response:
        """Seats all who have entered a round that is played together. Bots fill the tables."""
        seating.start(round := self.round(pk, Role.SCOREKEEPER))
        return self.answer(round)

    def delete(self, request: Request, pk: str) -> None:
        """Takes the start back, until somebody has finished a deal. The next one has other cards."""
        seating.take_start_back(self.round(pk, Role.SCOREKEEPER))


class End(DuplicateEndpoint):
    @takes(EndDuplicateSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Ends the round early. Once it is over, it cannot be opened again."""
        round = self.round(pk, Role.SCOREKEEPER)
        rounds.end_early(round, **self.read())
        return self.answer(round)

    def delete(self, request: Request, pk: str) -> None:
        """Calls off an early end that is still to come."""
        rounds.keep_open(self.round(pk, Role.SCOREKEEPER))


class OneDeal(DuplicateEndpoint):
    serializer_class = DuplicateDealSerializer

    def get(self, request: Request, pk: str, number: int) -> Response:
        """The cards of a deal and what each table did with them, once the round is finished."""
        played, people = comparison.tables_in(self.round(pk), number)
        first, tables = played[0].deal, [_table_answer(each, people) for each in played]
        deal = {"number": number, "order": first.setup["order"], "cards": first.cards.split(".")}
        return Response(deal | {"tables": tables})


def _table_answer(played: selectors.Played, people: comparison.People) -> dict[str, Any]:
    deal, number = played.deal, played.deal.table.number
    seats = [
        {
            "player": people[number, seat].player_id if (number, seat) in people else None,
            "points": points,
            "score": float(score),
            "stood_in": seat in deal.stood_in,
        }
        for seat, (points, score) in enumerate(zip(played.points, played.scores, strict=True), 1)
    ]
    stored = {"number": number, "moves": deal.moves, "facts": deal.facts}
    return stored | {"explanation": explain_line(played.line), "seats": seats}


class OneEntry(DuplicateEndpoint):
    @takes(DuplicatePlayerSerializer)
    def put(self, request: Request, pk: str) -> Response:
        """Corrects whose entry this is."""
        entry = fetch(DuplicateEntry, pk, self.user, Role.SCOREKEEPER)
        body = with_own(self.read(), player=entry.round.club.players)
        rounds.correct_player(entry, author=self.user, **body)
        return self.answer(entry.round)

    def delete(self, request: Request, pk: str) -> None:
        """Takes somebody off the list who has not been dealt any cards."""
        seating.withdraw(fetch(DuplicateEntry, pk, self.user, Role.SCOREKEEPER))
