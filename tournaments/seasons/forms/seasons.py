import re
from dataclasses import fields
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from clubs.models import Player
from core.forms import Form, KeyedForm, count_field, date_field, name_field, radio_field, tick
from core.secrets import digest
from scoring.games import CARD_GAMES, DEFAULT_GAME, Rules, describe_rules, rules_of
from scoring.limits import between
from scoring.models import MOST_DEALS, CardGame, Sheet
from tournaments import limits
from tournaments.calculations.expression import MOST_CHARACTERS
from tournaments.calculations.formula import PRESETS, Formula
from tournaments.common.form_fields import FiguresField, season_field
from tournaments.games import GAMES
from tournaments.models import Season, SeriesNumber
from tournaments.seasons.forms.season_choice import series_field
from tournaments.seasons.formula_wording import FORMULA_PRESETS, localized_expression
from tournaments.seasons.selectors.seasons import open_seasons, season_of

LENGTH = between(0, MOST_DEALS)
CARRIED_TOTAL = between(-100_000_000, 100_000_000)
CARRIED_GAMES = between(0, 1_000_000)
_SERIES = limits.SEASON_SERIES
_ANY = "any"
_AS_TYPED = ("name", "qualifiers", "starts_on", "ends_on", "game", "adopt")
_SHEETS_OFFERED = 200  # the latest ones, whose rules a season can take


class FormulaForm(Form):
    method = radio_field(
        _("What counts"),
        [
            ("sum", _("The sum of a player's results")),
            ("average", _("The average of a player's results")),
        ],
        initial="sum",
    )
    best = count_field(
        _("Count only the best … results"), **_SERIES, help_text=_("Empty: all of them count.")
    )
    minimum = count_field(
        _("Results needed for a rank"), **_SERIES | {"min_value": 0}, help_text=_("Empty: one is enough.")
    )
    unit = forms.ChoiceField(
        label=_("One result is"),
        choices=[
            ("series", _("a series")),
            ("evening", _("the sum of an evening")),
            ("month", _("the average of a month")),
            ("place", _("the ranking points of an event")),
        ],
        required=False,
    )
    month_minimum = count_field(_("Series needed for a month to count"), **_SERIES)
    place_points = FiguresField(
        forms.IntegerField(**limits.POINTS), label=_("Points for the first, second, third… place")
    )
    divisor = count_field(_("Divide an average by at least"), **_SERIES)
    drops = FiguresField(
        forms.IntegerField(**_SERIES),
        label=_("Drop the worst result on reaching … results"),
        help_text=_("Such as 30 35 40."),
    )
    only_series = FiguresField(
        forms.IntegerField(**limits.EVENT_SERIES), label=_("Count only series … of each evening")
    )
    nominations = count_field(_("Count only … series, which are named beforehand"), **_SERIES)
    first_day = date_field(_("Count only results from"), required=False)
    last_day = date_field(_("Count only results until"), required=False)
    expression = forms.CharField(
        label=_("Your own formula"),
        max_length=MOST_CHARACTERS,
        required=False,
        help_text=_(
            "Such as: average + (series - 50) / 2. It knows total, average, best, series, counted, offered, "
            "missed, won and lost, the signs + - * / ^, and min, max and abs."
        ),
        widget=forms.TextInput({"spellcheck": "false", "autocapitalize": "off"}),
    )
    guests_ranked = tick(_("Rank guests too"))

    BASIC = ("method", "best", "minimum")

    def formula(self) -> Formula:
        typed = {each.name: self.cleaned_data[each.name] for each in fields(Formula)}
        days = {name: typed[name] and typed[name].isoformat() for name in ("first_day", "last_day")}
        typed |= days | {"unit": typed["unit"] or "series"}
        return Formula(**typed)

    # For the template

    @property
    def basic(self) -> list[forms.BoundField]:
        return [self[name] for name in self.BASIC]

    @property
    def further(self) -> list[forms.BoundField]:
        return [self[name] for name in FormulaForm.base_fields if name not in self.BASIC]

    @property
    def has_further(self) -> bool:
        return any(field.errors or (field.value() and field.value() != "series") for field in self.further)

    @property
    def presets(self) -> dict[str, dict[str, Any]]:
        """The values that each preset puts into the fields."""
        return {
            str(FORMULA_PRESETS[name]): {
                part: self.fields[part].prepare_value(value) for part, value in vars(formula).items()
            }
            | {"expression": localized_expression(formula.expression)}
            for name, formula in PRESETS.items()
        }


class SeasonForm(FormulaForm, KeyedForm):
    name = name_field(_("Name of the season"))
    qualifiers = count_field(_("Places that qualify for the next stage"), **limits.ENTRIES)
    starts_on = date_field(_("From"), required=False)
    ends_on = date_field(_("Until"), required=False)
    series_length = count_field(
        _("Rounds in a series or, in 31 for points, deals"),
        **LENGTH,
        help_text=_(
            "12 rounds are 48 deals at a table of four. Empty: as most of its sheets. 0: any length."
        ),
    )
    rules = forms.ChoiceField(label=_("Rules"), required=False)

    def __init__(self, data: Any, season: Season, **initial: Any) -> None:
        """`season` may be a new one, which has only its club and perhaps its source."""
        self.season, self.offered = season, _rules_offered(season)
        stated = season.rules and _key(rules_of(season))
        own = {"series_length": season.length, "rules": _ANY if season.any_rules else stated}
        super().__init__(data, initial=initial | own)
        groups = [
            (CardGame(game).label, [(key, describe_rules(rules)) for key, rules in offered.items()])
            for game, offered in self.offered.items()
        ]
        open_ended = [("", _("as most of its sheets")), (_ANY, _("any rules"))]
        self.offering(rules=[*open_ended, *groups])

    def clean(self) -> None:
        game, chosen = self.cleaned_data.get("game", self.season.game), self.cleaned_data.get("rules")
        if game and chosen and chosen != _ANY and chosen not in self.offered.get(game, ()):
            self.add_error("rules", _("These are rules of the other game."))

    def details(self) -> dict[str, Any]:
        typed = self.cleaned_data
        rules = self.offered[typed.get("game", self.season.game)].get(typed["rules"])
        return {
            "formula": self.formula(),
            **{name: typed[name] for name in _AS_TYPED if name in typed},
            "length": typed["series_length"],
            "rules": rules and dict(vars(rules)),
            "any_rules": typed["rules"] == _ANY,
        }


class NewSeasonForm(SeasonForm):
    game = radio_field(_("Game"), CardGame.choices, initial=DEFAULT_GAME)
    adopt = tick(
        _("Also count the sheets and events that are in no season yet"),
        _("All of them, or those that fit the dates, length and rules that you have filled in."),
    )


def _rules_offered(season: Season) -> dict[str, dict[str, Rules]]:
    """Returns by game the presets, and the rules that the club has lately played by."""
    offered = {key: list(game.season_rules) for key, game in GAMES.items()}
    lately = season.club.sheets.values_list("game", "rules")[:_SHEETS_OFFERED]
    for game, stored in [*lately, *([(season.game, season.rules)] if season.rules else [])]:
        offered[game].append(CARD_GAMES[game].rules(**stored))
    games = [season.game] if season.game else offered
    return {game: {_key(rules): rules for rules in offered[game]} for game in games}


def _key(rules: Rules) -> str:
    """Equal rules get the same key, whether a figure was stored as 0 or as 0.0."""
    return digest([float(each) if isinstance(each, int) else each for each in vars(rules).values()])[:12]


class SheetSeasonForm(Form):
    def __init__(self, data: Any, sheet: Sheet) -> None:
        super().__init__(data)
        club, current = sheet.owning_club, season_of(sheet)
        seasons = open_seasons(club) | club.seasons.filter(pk__in=[current.pk] if current else [])
        self.fields["season"] = season_field(seasons.filter(game=sheet.game), initial=current)
        stated = SeriesNumber.objects.filter(sheet=sheet).values_list("number", flat=True).first()
        self.fields["series"] = series_field(initial=stated)


class PointsField(forms.IntegerField):
    """A sum as it is printed: 41.200 and 41,200 are both 41200, and never 41."""

    widget = forms.TextInput(attrs={"autocomplete": "off"})

    def to_python(self, value: Any) -> int | None:
        typed = str(value or "").strip().replace("−", "-")
        is_grouped = re.fullmatch(r"-?\d{1,3}([., ]\d{3})+", typed)
        return super().to_python(re.sub("[., ]", "", typed) if is_grouped else typed)


class CarryOverForm(Form):
    series = count_field(_("Number of series"), **_SERIES, required=True)
    total = PointsField(label=_("Points of all of them together"), **CARRIED_TOTAL)
    won = count_field(_("Games won (optional)"), **CARRIED_GAMES, empty_value=0)
    lost = count_field(_("Games lost (optional)"), **CARRIED_GAMES, empty_value=0)


class NewCarryOverForm(CarryOverForm):
    player = forms.ModelChoiceField(Player.objects.none(), label=_("Player"))

    field_order = ["player"]


class NominationForm(Form):
    player = forms.ModelChoiceField(Player.objects.none(), label=_("Player"))
    day = date_field(_("Date"), initial=timezone.localdate)
    series = count_field(_("Series of that day"), **limits.EVENT_SERIES, required=True, initial=1)
