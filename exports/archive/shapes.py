"""The JSON inside a file's rows. Where the API takes the same thing, its serializer decides."""

import json
import re
from collections.abc import Callable
from dataclasses import asdict
from datetime import date
from functools import lru_cache, partial
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from core.api.bodies import Body
from core.models import KEY_LENGTH, NAME_LENGTH
from exports.archive.kinds import Row, decode, encode
from exports.archive.reading import moment
from exports.archive.refusals import errors_at
from exports.games import EXPORTS
from scoring.api.requests import MOST_SEATS
from scoring.games import CARD_GAMES
from scoring.limits import DEALS, between
from scoring.models import MOST_DEALS, MOST_LOOSE_DEALS, Action, CardGame
from tournaments import limits
from tournaments.calculations.seating import FORMATS
from tournaments.common.api_fields import figures_field
from tournaments.events.api.serializers import FeesSerializer, PrizePlanSerializer
from tournaments.models import Entry, Series
from tournaments.seasons.api.seasons import FormulaSerializer
from tournaments.seasons.services.seasons import check_formula

Shape = Callable[[Any], Any]  # gives the value as it understood it, or raises

ANY_FIGURE = between(-(10**15), 10**15)
_SERIES, _NUMBERS = limits.MOST_EVENT_SERIES, limits.MOST_ENTRIES
_DEALS_OF_ALL_LISTS = 10**9

figure = partial(serializers.IntegerField, **ANY_FIGURE)
start_number = partial(serializers.IntegerField, **limits.ENTRIES)
deal_number = partial(serializers.IntegerField, **DEALS)
seat = partial(serializers.IntegerField, **between(1, MOST_SEATS))
decimal = partial(serializers.RegexField, r"^-?[0-9]{1,26}(\.[0-9]{1,2})?$")
label = partial(serializers.CharField, allow_null=True, trim_whitespace=False)  # null once it is deleted


class Tuple(serializers.ListField):
    def __init__(self, *parts: serializers.Field) -> None:
        super().__init__(min_length=len(parts), max_length=len(parts))
        self.parts = parts

    def run_child_validation(self, data: Any) -> list[Any]:
        return [part.run_validation(each) for part, each in zip(self.parts, data, strict=False)]


class StartNumbers(serializers.Field):
    """In lists of lists. A large draw has a million of them, too many for a field each."""

    default_error_messages = {"invalid": serializers.IntegerField.default_error_messages["invalid"]}

    def to_internal_value(self, data: Any, depth: int = 3) -> Any:
        if not (isinstance(data, list) and depth):
            self.fail("invalid")
        for each in data:
            if type(each) is not int or not 0 <= each <= limits.MOST_ENTRIES:
                self.to_internal_value(each, depth - 1)
        return data


class Shaped(serializers.Field):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape

    def to_internal_value(self, data: Any) -> Any:
        return self.shape(data)


class Numbered(serializers.DictField):
    """Its keys are numbers such as "2/14", each part up to its own limit."""

    def __init__(self, *most: int, child: serializers.Field) -> None:
        super().__init__(child=child, required=False)
        self.most = most

    def run_child_validation(self, data: Any) -> Any:
        for key in data:
            found = re.fullmatch("/".join(["([1-9][0-9]{0,8})"] * len(self.most)), key)
            if not found or any(
                int(part) > most for part, most in zip(found.groups(), self.most, strict=True)
            ):
                raise serializers.ValidationError({key: _("There is no such field.")})
        return super().run_child_validation(data)


def object_of(**fields: serializers.Field) -> type[Body]:
    return type("Object", (Body,), fields)


def several(child: serializers.Field, most: int, **options: Any) -> serializers.ListField:
    return serializers.ListField(child=child, max_length=most, **options)


class _FinalRow(Body):
    player = serializers.ChoiceField([], allow_null=True)
    rank, moved = figure(allow_null=True), figure(allow_null=True)
    score = decimal()
    series, counted, missing, won, lost = (figure() for _field in range(5))
    results = serializers.ListField(
        child=Tuple(serializers.CharField(max_length=10), decimal(), serializers.BooleanField())
    )
    apart, undefined = serializers.BooleanField(), serializers.BooleanField()
    carried_series, carried_total = figure(required=False), figure(required=False)


class _LeagueRow(Body):
    rank, series, total, won, lost = (figure() for _field in range(5))
    name = serializers.CharField(max_length=NAME_LENGTH, trim_whitespace=False)
    match_points = serializers.FloatField(**ANY_FIGURE)
    match_points_against = serializers.FloatField(**ANY_FIGURE)
    moved = figure(allow_null=True)
    goes = serializers.RegexField("^(up|down)$", allow_blank=True)
    matches, withdrawn = figure(required=False), serializers.BooleanField(required=False)


class _Setup(Body):
    order = several(seat(), MOST_SEATS, min_length=2)
    official = serializers.BooleanField(required=False)
    rules = serializers.DictField(required=False)  # the game's `setup_fits` reads them
    lives = several(serializers.IntegerField(**between(0, 9)), MOST_SEATS, required=False)
    dealer = serializers.IntegerField(**between(0, MOST_SEATS - 1), required=False)


class _Draw(Body):
    method = serializers.ChoiceField(["draw", "standings"])
    seed = serializers.IntegerField(**limits.SEED)
    table_size = serializers.IntegerField(**limits.TABLE_SIZE)
    players, ranks, teams = StartNumbers(), StartNumbers(), StartNumbers()
    clubs, earlier = StartNumbers(), StartNumbers()
    even_turns = serializers.BooleanField(required=False)


def _formula(said: Any) -> dict[str, Any]:
    formula = FormulaSerializer().run_validation(said)
    check_formula(formula)
    return asdict(formula)


def _lot(said: Any) -> list[Any]:
    """Start numbers, or teams."""
    order = serializers.ListField(max_length=limits.MOST_ENTRIES).run_validation(said)
    number = start_number().run_validation
    return [each if each is None or isinstance(each, str) else number(each) for each in order]


def _rules(game: str) -> Shape:
    return lambda said: vars(CARD_GAMES[game].read_rules(said))


def _fact_by_fact(serializer: type[Body], required: str) -> Shape:
    """Few deals are alike, but their single facts are, and a serializer is slow."""
    one = serializer(partial=True)

    @lru_cache(maxsize=4096)
    def fact(text: str) -> Any:
        return one.run_validation(json.loads(text))

    def shape(said: Any) -> Any:
        if not isinstance(said, dict) or required not in said:
            return serializer().run_validation(said)
        return {name: fact(encode({name: value}))[name] for name, value in said.items()}

    return shape


def _day(said: Any) -> str:
    day: date = serializers.DateField().run_validation(said)
    return day.isoformat()


def _loose_deals(game: str) -> serializers.ListField:
    text = partial(serializers.CharField, max_length=KEY_LENGTH, allow_blank=True, trim_whitespace=False)
    loose = object_of(
        number=deal_number(),
        facts=Shaped(FACTS[game]),
        key=text(),
        source=text(),
        list_moved=serializers.BooleanField(required=False),
    )
    return several(loose(), MOST_LOOSE_DEALS)


def _changes(game: str) -> dict[str, Shape]:
    deal = object_of(number=deal_number(), deal=Shaped(FACTS[game]))
    objects: dict[str, type[Body]] = {
        Action.SUBSTITUTED: object_of(seat=seat(), substitute=label(), from_deal=deal_number()),
        Action.SUBSTITUTE_REMOVED: object_of(seat=seat()),
        Action.REDATED: object_of(was=Shaped(_day), now=Shaped(_day)),
        Action.RESIZED: object_of(was=deal_number(allow_null=True), now=deal_number(allow_null=True)),
        Action.REORDERED: object_of(order=several(seat(), MOST_SEATS)),
        Action.HANDED_IN: deal,
        Action.WITHDRAWN: deal,
        Action.LINED_UP: object_of(
            first=serializers.IntegerField(**between(1, MOST_DEALS + 1)),
            listed=several(Shaped(FACTS[game]), MOST_DEALS),
            left_out=several(Shaped(FACTS[game]), MOST_LOOSE_DEALS),
            waiting=_loose_deals(game),
            set_aside=_loose_deals(game),
        ),
    }
    return {action: objects.get(action, Body)().run_validation for action in Action.values}


def _time(said: Any) -> Any:
    try:
        moment(said)
    except (TypeError, ValueError):
        raise serializers.ValidationError(_("This value cannot be read.")) from None
    return said


class _StepFacts(Body):
    series = serializers.IntegerField(**limits.EVENT_SERIES, required=False)
    table = start_number(required=False)
    deal = serializers.IntegerField(**between(0, _DEALS_OF_ALL_LISTS), required=False)
    status = serializers.ChoiceField(Entry.Status.values, required=False)


class _Entry(Body):
    player, team, tandem = label(), label(), label()
    created = Shaped(_time)
    status = serializers.ChoiceField(Entry.Status.values)
    substitute = serializers.BooleanField()
    replaced_by = start_number(allow_null=True)


class _Series(Body):
    seating = serializers.ChoiceField(Series.Seating.values)
    seed = serializers.IntegerField(**limits.SEED, allow_null=True)
    draw = object_of(format=serializers.ChoiceField(FORMATS), given=_Draw(), tables=StartNumbers())(
        allow_null=True
    )


class _List(Body):
    length = deal_number(allow_null=True)
    players = several(start_number(), MOST_SEATS)


_SUBSTITUTE = Tuple(start_number(), serializers.IntegerField(**between(1, _DEALS_OF_ALL_LISTS)))


class _Arrangement(Body):
    """The parts of an event's `snapshot_of` that a step has changed. Null is what was not there."""

    entries = Numbered(_NUMBERS, child=_Entry(allow_null=True))
    series = Numbered(_SERIES, child=_Series(allow_null=True))
    tables = Numbered(_SERIES, _NUMBERS, child=several(_List(), MOST_DEALS, min_length=1, allow_null=True))
    substitutes = Numbered(
        _SERIES, _NUMBERS, _NUMBERS, child=several(_SUBSTITUTE, MOST_DEALS, allow_null=True)
    )
    exits = Numbered(_SERIES, _NUMBERS, MOST_DEALS, child=start_number(allow_null=True))
    stand_ins = Numbered(_SERIES, _NUMBERS, child=start_number(allow_null=True))
    exceptions = Numbered(_SERIES, _NUMBERS, child=serializers.BooleanField(allow_null=True))
    stages = Numbered(_NUMBERS, child=several(start_number(), _NUMBERS, allow_null=True))


RULES = {game: _rules(game) for game in CardGame.values}
FACTS = {game: _fact_by_fact(each.stored_facts, each.required_fact) for game, each in EXPORTS.items()}
LOOSE_DEALS: dict[str, Shape] = {game: _loose_deals(game).run_validation for game in CardGame.values}
CHANGES = {game: _changes(game) for game in CardGame.values}  # by action, for all but deals and totals
STEP_FACTS = _StepFacts().run_validation
ARRANGEMENT = _Arrangement().run_validation
# Those that do not depend on the game.
FIELDS: dict[tuple[str, str], serializers.Field] = {
    ("season", "formula"): Shaped(_formula),
    ("season", "prizes"): figures_field(limits.CENTS),
    ("season", "days_off"): several(Shaped(_day), limits.MOST_LIST_ITEMS),
    ("final_row", "figures"): _FinalRow(),
    ("division", "final_table"): several(_LeagueRow(), limits.MOST_DIVISION_TEAMS),
    ("event", "fees"): FeesSerializer(),
    ("event", "prizes"): PrizePlanSerializer(),
    ("ranking", "prizes"): figures_field(limits.CENTS),
    ("next_stage", "qualified"): several(start_number(), limits.MOST_ENTRIES),
    ("series", "stand_ins"): Numbered(limits.MOST_ENTRIES, child=start_number()),
    ("series", "exceptions"): several(start_number(), limits.MOST_ENTRIES),
    ("draw", "given"): _Draw(),
    ("draw", "tables"): StartNumbers(),
    ("lot", "order"): Shaped(_lot),
    ("online_deal", "setup"): _Setup(),
}


def shaped(row: Row, field: str, shape: Shape) -> Any:
    """The field's value, once it is known to have the shape. Short texts recur, so their check is cached."""
    text = getattr(row, field)
    with errors_at(row, field):
        (_check if len(text) < 500 else _check.__wrapped__)(text, shape)
    return json.loads(text)


@lru_cache(maxsize=8192)
def _check(text: str, shape: Shape) -> None:
    """The text is stored as it stands, so a "3" that the shape would take for 3 will not do."""
    said = json.loads(text)
    understood = decode(encode(shape(said)))
    if isinstance(said, dict) and isinstance(understood, dict):
        understood = {name: value for name, value in understood.items() if name in said}
    if encode(understood) != text:
        raise serializers.ValidationError(_("This value cannot be read."))
