from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from engine.thirty_one.rules import PRESETS, Rules, usual_deals
from scoring.models import CardGame
from tournaments.games.base import EventPreset, TournamentGame, event_settings, preset_settings
from tournaments.models import Event

_settings = partial(preset_settings, CardGame.THIRTY_ONE)


class ThirtyOne(TournamentGame):
    slug = "31"
    new_sheet_label = _("New game of 31")
    default_settings = event_settings(CardGame.THIRTY_ONE, PRESETS["pennies"])
    presets = {
        "thirty_one": EventPreset(
            _("31 evening"),
            _("3 games, ranked by order of going out"),
            _settings(PRESETS["pennies"], series_planned=3),
            of_a_season=True,
        ),
        "schwimmen": EventPreset(
            _("Schwimmen evening"),
            _("3 games, ranked by order of going out"),
            _settings(PRESETS["schwimmen"], series_planned=3),
            of_a_season=True,
        ),
        "knockout": EventPreset(
            _("31 knock-out"),
            _("The best 2 of each table go on, to a final table"),
            _settings(PRESETS["pennies"], advancing=2),
        ),
        "hand_points": EventPreset(
            _("31 for points"),
            _("3 series of 20 deals"),
            _settings(PRESETS["points"], series_planned=3, deals=20),
        ),
    }
    season_rules = list(PRESETS.values())
    full_series = None
    has_exits = True

    def series_length(self, event: Event, seats: int) -> int | None:
        rules = Rules(**event.rules)
        return (event.deals or usual_deals(rules)) if rules.for_points else None

    def length_setting(self, event: Event) -> str | None:
        return "deals" if Rules(**event.rules).for_points else None

    def check_settings(self, event: Event) -> None:
        """A setting that this game does not use is ignored."""

    def scoring_unit(self, rules: Rules) -> str | None:
        return rules.variant if rules.for_points else None

    def ranking_note(self, rules: Rules) -> str:
        return "" if rules.for_points else gettext("a point for each player outlasted")

    def effective_rules(self, rules: Rules, seats: int) -> Rules:
        return replace(rules, counters="pennies", lives=1 if rules.for_points else rules.lives)

    def describe_length(self, rounds: Fraction) -> str:
        count = round(rounds)
        return ngettext("%(count)s deal", "%(count)s deals", count) % {"count": count}

    def length_in_form(self, rounds: Fraction) -> dict[str, Any]:
        return {"deals": round(rounds)}
