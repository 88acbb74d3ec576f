"""An event as the API takes and gives it."""

from typing import Any

from rest_framework import serializers

from core.api.bodies import Body, Keyed, Partial, flag, id_field, name_field, optional_number, optional_text
from core.links import shareable
from scoring.api.answers import RulesField
from scoring.api.requests import OPTIONAL
from scoring.limits import DEALS
from scoring.models import NOTE_LENGTH, CardGame
from tournaments import limits
from tournaments.calculations.money import Fees, PrizePlan
from tournaments.common.api_fields import figures_field, ids_field
from tournaments.events.selectors.knockout import still_in
from tournaments.events.selectors.standings import Placed, Standings, standings_of
from tournaments.games import EVENT_PRESETS
from tournaments.models import Entry, Event, Ranking, Series, Team


class FeesSerializer(Body):
    entry = optional_number(limits.CENTS, "In cents, as is all money.")
    series = optional_number(limits.CENTS, "For each series played.")
    lost_games = figures_field(
        limits.CENTS, help_text="For the first, second… of a series. The last goes on."
    )


class PrizePlanSerializer(Body):
    entry_percent = optional_number(limits.PERCENT, "Of the entry fees that goes into the pot.")
    games_percent = optional_number(limits.PERCENT, "Of the fees for series and lost games.")
    extra = optional_number(limits.CENTS, "Added by the club or a sponsor.")
    shares = figures_field(limits.SHARE, help_text="Of the first, second… prize. Empty: a falling scale.")
    players_per_prize = optional_number(limits.ENTRIES, "For the falling scale.")
    step = optional_number(limits.STEP, "Prizes are multiples of this.")
    coin = optional_number(
        limits.COIN, "The smallest that is paid out. What cannot be shared so stays in the box."
    )


class EventSettingsSerializer(Body):
    name = name_field()
    played_on = serializers.DateField(required=False)
    starts_at = serializers.TimeField(**OPTIONAL, format="%H:%M:%S", input_formats=["%H:%M", "%H:%M:%S"])
    venue = optional_text(NOTE_LENGTH)
    season = id_field(source="season_id", **OPTIONAL)
    public = flag("Anyone may open its standings and seating. For owners to set.")
    rules = RulesField(**OPTIONAL)
    series_planned = optional_number(limits.EVENT_SERIES, allow_null=True)
    deals_per_seat = optional_number(limits.DEALS_PER_SEAT, "Skat.")
    deals = optional_number(DEALS, "In a series of 31 for points.", allow_null=True)
    minutes = optional_number(limits.MINUTES, "For a series.", allow_null=True)
    table_size = optional_number(limits.TABLE_SIZE)
    clubs_apart = flag("Keeps players of one `home_club` apart.")
    blind_entry = flag("A paper list counts once a second entry agrees.")
    advancing = optional_number(
        limits.ADVANCING, "From each table. Makes the event a knock-out.", allow_null=True
    )
    by_match_points = flag("Teams rank by match points before their total.")
    weight = optional_number(limits.WEIGHT, "Multiplies a season's ranking points.")
    qualifiers = optional_number(limits.ENTRIES, "How many go on to the next stage.", allow_null=True)
    fees = FeesSerializer(required=False)
    prizes = PrizePlanSerializer(required=False)


class EventChangeSerializer(Partial, EventSettingsSerializer):
    pass


class FinishSerializer(Body):
    force = flag("Finish a knock-out although its final has not been played.")


class TeamSerializer(Body):
    id = serializers.CharField(read_only=True)
    name = name_field()
    kind = serializers.ChoiceField(Team.Kind.choices, default=Team.Kind.TEAM)
    players = ids_field()


class QualifiedSerializer(Body):
    event = id_field(required=False)
    ranking = id_field(required=False, help_text="One of an event's side rankings.")
    season = id_field(required=False)
    best = serializers.IntegerField(**limits.ENTRIES)


class NewEventSerializer(Keyed, EventSettingsSerializer):
    club = id_field()
    game = serializers.ChoiceField(CardGame.choices)
    preset = serializers.ChoiceField(list(EVENT_PRESETS), required=False)
    like = id_field(required=False, help_text="An event whose settings and rankings are copied.")
    players = ids_field(required=False, help_text="In the order of their start numbers.")
    teams = serializers.ListField(child=TeamSerializer(), max_length=limits.MOST_ENTRIES // 2, **OPTIONAL)
    qualified = QualifiedSerializer(required=False, help_text="Checks in the best of an earlier stage.")


class EventHeadSerializer(EventSettingsSerializer):
    id = serializers.CharField()
    club = serializers.CharField(source="club_id")
    game = serializers.ChoiceField(CardGame.choices)
    match_day = serializers.IntegerField(allow_null=True, help_text="In a league.")
    finished = serializers.BooleanField()

    def to_representation(self, event: Event) -> dict[str, Any]:
        money = {"fees": vars(Fees(**event.fees)), "prizes": vars(PrizePlan(**event.prizes))}
        return super().to_representation(event) | money


# `placed_answer` builds the rows. These fields describe them, and a published event gives them to anybody.
class PlacedSerializer(serializers.Serializer):
    rank = serializers.IntegerField(
        allow_null=True, help_text="Null for a player who is excluded, and for a substitute without a result."
    )
    name = serializers.CharField()
    total = serializers.IntegerField()
    won = serializers.IntegerField()
    lost = serializers.IntegerField()
    series = serializers.ListField(
        child=serializers.IntegerField(allow_null=True), help_text="Each one's total."
    )
    provisional = serializers.BooleanField(help_text="It includes a list that is open or not confirmed.")


class PlayerPlacedSerializer(PlacedSerializer):
    player = serializers.CharField()
    number = serializers.IntegerField(help_text="The start number.")
    home_club = serializers.CharField(allow_blank=True, help_text="Only in a federation's events.")
    status = serializers.ChoiceField(Entry.Status.choices)
    still_in = serializers.BooleanField(help_text="In a knock-out: goes on, or plays in a later round now.")


class TeamPlacedSerializer(PlacedSerializer):
    team = serializers.CharField()
    players = ids_field()
    match_points = serializers.FloatField()
    match_points_against = serializers.FloatField()


class SeriesHeadSerializer(serializers.Serializer):
    number = serializers.IntegerField()
    seating = serializers.ChoiceField(Series.Seating.choices)
    seed = serializers.IntegerField(allow_null=True)
    changed = serializers.BooleanField(help_text="The tables are no longer as they were drawn.")
    started = serializers.DateTimeField(allow_null=True)
    ends = serializers.DateTimeField(allow_null=True)


class RankingSerializer(Body):
    id = serializers.CharField(read_only=True)
    kind = serializers.ChoiceField(Ranking.Kind.choices)
    name = name_field(allow_blank=True, required=False)
    prizes = figures_field(limits.CENTS, help_text="In cents, out of the pot.")
    age = serializers.IntegerField(
        source="age_limit",
        allow_null=True,
        help_text="Juniors are younger as the year begins, and seniors at least as old.",
    )


class EventSerializer(EventHeadSerializer):
    url = serializers.CharField(help_text="Its standings page.")
    provisional = serializers.BooleanField()
    series = SeriesHeadSerializer(many=True)
    standings = PlayerPlacedSerializer(many=True, help_text="The whole field, best first.")
    team_standings = TeamPlacedSerializer(many=True)
    rankings = RankingSerializer(many=True)

    def to_representation(self, event: Event) -> dict[str, Any]:
        standings = standings_of(event)
        return {
            **EventHeadSerializer(event).data,
            "url": shareable(self.context["request"], event.get_absolute_url()),
            "provisional": standings.provisional,
            "series": SeriesHeadSerializer(standings.series, many=True).data,
            "standings": placed_answer(standings, standings.overall),
            "team_standings": placed_answer(standings, standings.of_teams()),
            "rankings": RankingSerializer(standings.rankings, many=True).data,
        }


def placed_answer(standings: Standings, rows: list[Placed]) -> list[dict[str, Any]]:
    """Builds the rows by hand, as a serializer takes ten times as long over a thousand of them."""
    numbers, answer, through = [series.number for series in standings.series], [], still_in(standings)
    for rank, name, line, members in rows:
        if isinstance(line.who, int):
            who = {"player": str(members[0].player), "number": line.who, "status": members[0].status}
            who |= {"still_in": line.who in through, "home_club": standings.club_of(members[0])}
        else:
            who = {"team": line.who, "players": [str(each.player) for each in members]}
            who |= {"match_points": line.match_points, "match_points_against": line.match_points_against}
        results = {**line.score._asdict(), "series": line.totals(numbers), "provisional": line.provisional}
        answer.append({"rank": rank, "name": name, **who, **results})
    return answer
