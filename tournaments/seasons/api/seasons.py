from dataclasses import replace
from typing import Any, get_args

from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import fetch, own
from clubs.api.clubs import OfAPlayer
from clubs.models import Club, Role
from core.api.base import Endpoint, creates, takes
from core.api.bodies import Body, Keyed, Partial, flag, id_field, name_field, optional_number, optional_text
from core.api.filters import Filters, by_day, by_id
from core.links import shareable
from scoring.api.answers import RulesField, SheetHeadSerializer
from scoring.api.filters import SheetFilters
from scoring.api.requests import OPTIONAL
from scoring.games import CARD_GAMES
from scoring.limits import between
from scoring.models import CardGame
from tournaments import limits
from tournaments.calculations.expression import MOST_CHARACTERS
from tournaments.calculations.formula import PRESETS, Formula, Method, Unit
from tournaments.common.api_fields import CommonFilters, figures_field, season_named
from tournaments.models import Nomination, Season
from tournaments.seasons.forms.seasons import LENGTH
from tournaments.seasons.selectors.seasons import sheets_of, standings, standings_by
from tournaments.seasons.selectors.terms import terms_of
from tournaments.seasons.services import seasons

WORK = "page"


def _count(help_text: str, least: int = 1) -> serializers.IntegerField:
    return optional_number(between(least, limits.MOST_SEASON_SERIES), help_text, allow_null=True)


class FormulaSerializer(Body):
    preset = serializers.ChoiceField(list(PRESETS), required=False, write_only=True)
    method = serializers.ChoiceField(get_args(Method), required=False, help_text="Needed without a preset.")
    unit = serializers.ChoiceField(get_args(Unit), required=False, help_text="What one result is.")
    best = _count("Results that count.")
    minimum = _count("Results needed for a rank.", least=0)
    divisor = _count("An average is over at least this many results.")
    drops = figures_field(limits.SEASON_SERIES, help_text="On reaching each, the worst result is dropped.")
    month_minimum = _count("Series needed for a month to count.")
    place_points = figures_field(limits.POINTS, help_text="For the first, second… place of an event.")
    only_series = figures_field(limits.EVENT_SERIES, help_text="The series of each event that count.")
    nominations = _count("Only series named beforehand count, and this many may be named.")
    first_day = serializers.DateField(**OPTIONAL)
    last_day = serializers.DateField(**OPTIONAL)
    expression = optional_text(MOST_CHARACTERS, "Replaces the sum or average.")
    guests_ranked = flag()

    def validate(self, data: dict[str, Any]) -> Formula:
        if not data.keys() & {"preset", "method"}:
            raise serializers.ValidationError({"method": _("Send a method or a preset.")})
        days = {name: data[name].isoformat() for name in ("first_day", "last_day") if data.get(name)}
        return replace(PRESETS[data.pop("preset", "sum")], **data | days)

    def to_representation(self, stored: dict[str, Any]) -> dict[str, Any]:
        return vars(Formula(**stored))


class PreviewSerializer(Body):
    formula = FormulaSerializer()


class SeasonDetailsSerializer(PreviewSerializer):
    name = name_field()
    public = flag("Anyone may open its table.")
    publishes_events = flag("Publishes its events, also those to come. Switching it off makes them private.")
    qualifiers = optional_number(limits.ENTRIES, "How many go on to the next stage.", allow_null=True)
    starts_on = serializers.DateField(**OPTIONAL, help_text="Without either date, its name and sheets tell.")
    ends_on = serializers.DateField(**OPTIONAL)
    length = optional_number(
        LENGTH, "Rounds of Skat, or deals of 31. Null: as most of its sheets. 0: any.", allow_null=True
    )
    rules = RulesField(**OPTIONAL, help_text="Null: as most of its sheets.")
    any_rules = flag("Sheets fit whatever their rules are.")
    prizes = figures_field(limits.CENTS, help_text="In cents, for the first, second… place.")


class SeasonChangeSerializer(Partial, SeasonDetailsSerializer):
    pass


class NewSeasonSerializer(Keyed, SeasonDetailsSerializer):
    club = id_field()
    game = serializers.ChoiceField(CardGame.choices)
    lists_of = id_field(source="source_id", **OPTIONAL, help_text="Makes it a side table of that season.")
    adopt = flag("Takes in the club's sheets and events of this game that are in no season yet.")


class SeasonHeadSerializer(NewSeasonSerializer):
    id = serializers.CharField()
    club = serializers.CharField(source="club_id")
    finished = serializers.BooleanField()
    category = serializers.ChoiceField(
        Season.Category.choices, allow_blank=True, help_text="Of a side table for those players alone."
    )
    adopt = None  # type: ignore[assignment]
    key = None  # type: ignore[assignment]


class SeasonResultSerializer(serializers.Serializer):
    when = serializers.CharField(source="label", help_text="The day, or the month.")
    value = serializers.FloatField()
    dropped = serializers.BooleanField()


class SeasonRowSerializer(OfAPlayer):
    home_club = serializers.CharField(required=False, help_text="In a federation.")
    rank = serializers.IntegerField(allow_null=True, help_text="Null below the minimum, and for a guest.")
    score = serializers.FloatField()
    series = serializers.IntegerField(help_text="Played.")
    counted = serializers.IntegerField()
    missing = serializers.IntegerField(help_text="Results still needed for a rank.")
    won = serializers.IntegerField(help_text="In the results that count.")
    lost = serializers.IntegerField(help_text="In the results that count.")
    moved = serializers.IntegerField(allow_null=True, help_text="Places gained on the latest day of play.")
    apart = serializers.BooleanField(help_text="A guest, listed without a rank.")
    undefined = serializers.BooleanField(help_text="The expression has no value for this player.")
    results = SeasonResultSerializer(many=True)
    carried_series = serializers.IntegerField(help_text="Those of `series` that are a carry-over.")
    carried_total = serializers.IntegerField(help_text="Their points.")


class SeasonTableSerializer(serializers.Serializer):
    standings = SeasonRowSerializer(many=True, help_text="Best first.")


class TermsSerializer(serializers.Serializer):
    starts_on = serializers.DateField(allow_null=True)
    ends_on = serializers.DateField(allow_null=True)
    length = serializers.FloatField(allow_null=True)
    rules = RulesField(allow_null=True)


class SeasonSerializer(SeasonHeadSerializer, SeasonTableSerializer):
    url = serializers.CharField()
    ranked_years = serializers.IntegerField(allow_null=True, help_text="Of a federation's ranking.")
    terms = TermsSerializer(help_text="What a new sheet must fit, whether it was set or follows.")

    def to_representation(self, season: Season) -> dict[str, Any]:
        terms = terms_of(season)
        rows = SeasonRowSerializer(table := standings(season), many=True).data
        if season.club.member_clubs.exists():
            for row, each in zip(rows, table, strict=True):
                row["home_club"] = each.player.home_club
        return {
            **SeasonHeadSerializer(season).data,
            "ranked_years": season.ranked_years,
            "url": shareable(self.context["request"], season.get_absolute_url()),
            "terms": TermsSerializer(terms._asdict() | {"rules": terms.rules and vars(terms.rules)}).data,
            "standings": rows,
        }


class FinishingSerializer(Body):
    force = flag("Finish although sheets are open or not confirmed. They are left out.")


class NominationSerializer(Body):
    id = serializers.CharField(read_only=True)
    player = id_field(source="player_id")
    day = serializers.DateField()
    series = serializers.IntegerField(**limits.EVENT_SERIES, help_text="Its number on that day.")


class Seasons(Endpoint):
    @creates(NewSeasonSerializer, gives=SeasonSerializer)
    def post(self, request: Request) -> Response:
        """Starts a season. For owners."""
        body = self.read()
        club = fetch(Club, body.pop("club"), self.user, Role.OWNER)
        body = _with_rules(body, body["game"])
        source = season_named(club, body.pop("source_id", None), "lists_of")
        return self.create(Season, lambda: seasons.start_season(club, source=source, **body))


class ClubSeasons(Endpoint):
    serializer_class = SeasonHeadSerializer
    filters = CommonFilters

    def get(self, request: Request, pk: str) -> Response:
        """The club's seasons, the open ones first."""
        return self.page(fetch(Club, pk, self.user).seasons.all())


class OneSeason(Endpoint):
    serializer_class = SeasonSerializer

    def get(self, request: Request, pk: str) -> Response:
        """The season with its standings."""
        return self.answer(fetch(Season, pk, self.user))

    @takes(SeasonChangeSerializer)
    def put(self, request: Request, pk: str) -> Response:
        """For owners. What is left out stays as it is, but a formula is replaced as a whole."""
        season = fetch(Season, pk, self.user, Role.OWNER)
        seasons.change_season(season, **_with_rules(self.read(), season.game))
        return self.answer(season)

    def delete(self, request: Request, pk: str) -> None:
        """Deletes a side table, or a season without sheets. For owners."""
        seasons.delete_season(fetch(Season, pk, self.user, Role.OWNER))


class Preview(Endpoint):
    @takes(PreviewSerializer, gives=SeasonTableSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """The table under another formula. Stores nothing."""
        season, formula = fetch(Season, pk, self.user), self.read()["formula"]
        seasons.check_formula(formula)
        return self.answer({"standings": standings_by(season, formula)})


class Finish(Endpoint):
    @takes(FinishingSerializer, gives=SeasonSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Freezes the table, and those of its side tables. For owners."""
        season = fetch(Season, pk, self.user, Role.OWNER)
        seasons.finish_season(season, **self.read())
        return self.answer(season)


class Reopen(Endpoint):
    serializer_class = SeasonSerializer

    def post(self, request: Request, pk: str) -> Response:
        """The table follows the lists again. For owners."""
        seasons.reopen_season(season := fetch(Season, pk, self.user, Role.OWNER))
        return self.answer(season)


class SeasonSheets(Endpoint):
    serializer_class = SheetHeadSerializer
    filters = SheetFilters

    def get(self, request: Request, pk: str) -> Response:
        """The sheets that belong to the season."""
        return self.page(sheets_of(fetch(Season, pk, self.user)))


class Nominations(Endpoint):
    serializer_class = NominationSerializer
    filters = Filters.by(player=by_id(), day=by_day())

    def get(self, request: Request, pk: str) -> Response:
        """The season's nominations."""
        return self.page(fetch(Season, pk, self.user).nominations.all())

    @takes(NominationSerializer, status=(201,))
    def post(self, request: Request, pk: str) -> Response:
        """Names a series that is to count, before it begins."""
        season, body = fetch(Season, pk, self.user, Role.SCOREKEEPER), self.read()
        [player] = own(season.club.players.all(), [body.pop("player_id")], "player")
        return self.answer(seasons.nominate(season, player=player, **body), is_new=True)


class OneNomination(Endpoint):
    def delete(self, request: Request, pk: str) -> None:
        """Withdraws the nomination."""
        seasons.withdraw_nomination(fetch(Nomination, pk, self.user, Role.SCOREKEEPER))


def _with_rules(body: dict[str, Any], game: str) -> dict[str, Any]:
    rules = body.get("rules")
    return body if rules is None else body | {"rules": vars(CARD_GAMES[game].read_rules(rules))}
