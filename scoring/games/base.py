"""What a game has to provide, and the table in which an app looks up its own part of a game."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from rest_framework.serializers import Serializer

from core.api.bodies import Body, nested
from scoring.forms.deal import DealForm
from scoring.forms.new_sheet import NewSheetForm
from scoring.forms.rules import RulesForm
from scoring.models import CardGame
from scoring.state import SheetState, translating_rule_errors

Entry = TypeVar("Entry")
Context = dict[str, Any]


class GameTable(Mapping[str, Entry]):
    """An entry for each game. An unknown game raises ValueError; a game without an entry is not offered."""

    def __init__(self, entries: Mapping[Any, Entry]) -> None:
        self._entries = {CardGame(game).value: entry for game, entry in entries.items()}

    def __getitem__(self, game: str) -> Entry:
        return self._entries[CardGame(game)]

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)


@dataclass(frozen=True)
class GameDefinition:
    """All that differs between the games in keeping a sheet. An `Any` is the game's own rules or state."""

    key: CardGame
    seats: range  # the table sizes
    state: type[SheetState]

    rules: type[Any]
    presets: Mapping[str, Any]
    usual_deals: Callable[[Any, int], int | None]  # by rules and seats; None if the game ends by itself
    deals_per_round: Callable[[int], int]  # by seats; a list ends only after a whole round
    quick_starts: Mapping[str, Any]  # the presets that the start page offers, with their labels
    rule_phrases: Callable[[Any], list[object]]

    rules_form: type[RulesForm]
    new_sheet_form: type[NewSheetForm]
    deal_form: Callable[..., DealForm]  # takes the data, the state, the deal's number and the stored deal
    points_label: Any
    lists_totals: bool  # whether a list of sheets shows each player's total
    standings_context: Callable[[Any], Context]
    sheet_context: Callable[[Any], Context]
    result_figures: Callable[[Any], list[str]]  # by seat, for sharing the result

    schema_name: str  # part of the names in the OpenAPI schema
    rules_serializer: type[Body]
    facts_serializer: type[Body]
    standing_serializer: type[Serializer]
    totals_serializers: Sequence[type[Body]]
    totals_serializer: Callable[[Any], type[Body]]  # picks one of those by the rules
    deal_answer: Callable[[Any, int], Context]
    standing_answers: Callable[[Any], list[Context]]

    offline_counting: Callable[[Any], Context]  # the rules, the file of `tables`, and how it stands `now`
    offline_tables: Mapping[str, Callable[[], object]]  # by the file's name

    def read_rules(self, body: object, usual: dict[str, Any] | None = None) -> Any:
        """Returns the body's preset or else the `usual` rules, with whatever the body changes in them."""
        changes = dict(nested("rules", self.rules_serializer(), {} if body is None else body))
        if preset := changes.pop("preset", None):
            usual = vars(self.presets[preset])
        with translating_rule_errors():
            return self.rules(**(usual or {}) | changes)
