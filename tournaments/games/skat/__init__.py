from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.errors import Refused
from engine.skat.rules import PRESETS, SERIES_ROUNDS, Rules, series_deals, usual_deals
from scoring.forms.rules import OWN
from scoring.models import CardGame
from tournaments.games.base import EventPreset, TournamentGame, event_settings, preset_settings
from tournaments.models import Event

_LOST_GAMES = [50, 50, 50, 100]  # the usual fees, in cents
_settings = partial(preset_settings, CardGame.SKAT, PRESETS["tournament"])


class Skat(TournamentGame):
    slug = "skat"
    new_sheet_label = _("New Skat sheet")
    default_settings = event_settings(CardGame.SKAT, PRESETS["tournament"])
    presets = {
        "evening": EventPreset(
            _("Club evening"),
            _("Skat, 2 series, fees for lost games"),
            _settings(series_planned=2, fees={"lost_games": _LOST_GAMES}),
            of_a_season=True,
        ),
        "open": EventPreset(
            _("Open tournament"),
            _("Skat, 3 series, an entry fee and prizes"),
            _settings(
                series_planned=3,
                minutes=120,
                fees={"entry": 1000, "lost_games": _LOST_GAMES},
                prizes={"step": 100},
            ),
        ),
        "championship": EventPreset(
            _("Championship"),
            _("Skat, 4 series, club mates apart, every list entered twice"),
            _settings(series_planned=4, minutes=120, clubs_apart=True, blind_entry=True),
            of_a_season=True,
        ),
    }
    season_rules = [rules for rules in PRESETS.values() if not rules.stake]
    full_series = Fraction(SERIES_ROUNDS)
    has_exits = False
    is_photographed = True

    def series_length(self, event: Event, seats: int) -> int:
        return event.deals_per_seat * seats

    def length_setting(self, event: Event) -> str:
        return "deals_per_seat"

    def check_settings(self, event: Event) -> None:
        if event.deals:
            message = gettext("A series of Skat is as long as its table is large: use deals_per_seat.")
            raise Refused("invalid", "deals", message)

    def scoring_unit(self, rules: Rules) -> str:
        return rules.scoring

    def effective_rules(self, rules: Rules, seats: int) -> Rules:
        return replace(
            rules,
            stake=0,
            schieberamsch=rules.schieberamsch and rules.ramsch != "off",
            bierlachs_limit=rules.bierlachs_limit if rules.scoring == "bierlachs" else 0,
            bonus_at_five=rules.bonus_at_five if seats == 5 and rules.scoring == "seeger_fabian" else 0,
        )

    def describe_length(self, rounds: Fraction) -> str:
        deals = {"three": round(3 * rounds), "four": round(4 * rounds)}
        return gettext("%(three)s deals, %(four)s at a table of four") % deals

    def length_in_form(self, rounds: Fraction) -> dict[str, Any]:
        spans = {usual_deals(Rules(), 1): "match", series_deals(1): "series"}
        return {"span": spans.get(round(rounds), OWN), "deals": round(4 * rounds)}
