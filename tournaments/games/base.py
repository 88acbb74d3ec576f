"""What a game has to provide for events and seasons."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from fractions import Fraction
from typing import Any, NamedTuple, Protocol

from scoring.models import CardGame
from tournaments.models import Event


class EventPreset(NamedTuple):
    name: Any
    about: Any
    settings: dict[str, Any]
    of_a_season: bool = False  # it counts toward the season that it fits, unless the director says otherwise


def event_settings(game: CardGame, rules: Any, **details: Any) -> dict[str, Any]:
    return {"game": game.value, "rules": asdict(rules), **details}


def preset_settings(game: CardGame, rules: Any, **details: Any) -> dict[str, Any]:
    """A preset's prizes are amounts that a cash box can pay."""
    return event_settings(game, rules, **details) | {
        "prizes": {"step": 50, "coin": 10, **details.get("prizes", {})}
    }


class TournamentGame(Protocol):
    """A parameter `rules` is the game's own. A season's lengths are in rounds."""

    slug: str  # in the address of the page that opens a sheet
    new_sheet_label: Any
    default_settings: dict[str, Any]  # of an event that starts from no preset
    presets: Mapping[str, EventPreset]
    season_rules: Sequence[Any]  # the rules that a season offers
    full_series: Fraction | None  # the length of a carried series, or of a result without its table
    has_exits: bool  # a player can leave by a line on the list
    is_photographed: bool = False  # a photo of a printed list is read, and needs a QR code to find its table

    def series_length(self, event: Event, seats: int) -> int | None:
        """Returns the deals of a series at a table of this size, or None if the game ends by itself."""

    def length_setting(self, event: Event) -> str | None:
        """Returns the name of the event's field that sets this length."""

    def check_settings(self, event: Event) -> None:
        """Refuses settings that make no sense in this game."""

    def scoring_unit(self, rules: Any) -> object:
        """Totals can be added up only if their rules have the same unit."""

    def ranking_note(self, rules: Any) -> str:
        """Explains the totals under the standings, if they need it."""
        return ""

    def effective_rules(self, rules: Any, seats: int) -> object:
        """Returns the rules without those that change no result at this table."""

    def describe_length(self, rounds: Fraction) -> str: ...

    def length_in_form(self, rounds: Fraction) -> dict[str, Any]:
        """Returns the values that give a new sheet this length."""
