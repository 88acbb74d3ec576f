"""An event's penalties, seating, history and changed results in words."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext

from core.names import one_full_stop
from tournaments.calculations.draw import Findings
from tournaments.common.wording import euro, joined
from tournaments.events.selectors.money import Account
from tournaments.events.selectors.snapshot import parts
from tournaments.events.selectors.standings import Entrant, Placed, Standings
from tournaments.models import Entry, Penalty, Series, Step

_NAMED = 10  # players or pairs in one sentence
_LONGEST_NAME = 24


def shortened_name(name: str) -> str:
    """Shortens a long name's first word to initials, so that the last name still shows."""
    first, _space, rest = name.partition(" ")
    if len(name) <= _LONGEST_NAME or len(first) <= 5 or not rest:
        return name
    return "-".join(f"{part[0]}." for part in first.split("-") if part) + f" {rest}"


def remarks_on(standings: Standings, row: Placed, goes_on: bool) -> list[object]:
    """What does not apply is False. `goes_on` says that the player is still in a knock-out."""
    has_gone = isinstance(row.line.who, int) and not row.members[0].is_playing
    return [
        has_gone and Entry.Status(row.members[0].status).label,
        row.line.by_lot and gettext("by lot"),
        goes_on and (gettext("still in") if standings.open_series else gettext("goes on")),
    ]


def describe_row(standings: Standings, row: Placed, goes_on: bool = False) -> str:
    """Gives a team's players or a player's club, and the remarks."""
    is_team = isinstance(row.line.who, str)
    about = ", ".join(each.name for each in row.members) if is_team else standings.club_of(row.members[0])
    return joined(about, *remarks_on(standings, row, goes_on))


def describe_penalty(penalty: Penalty) -> str:
    parts = [penalty.voids and gettext("counts zero"), penalty.points and f"−{penalty.points}"]
    return f"{penalty.series}: {joined(*parts, by=', ')}"


def footnotes(standings: Standings, *, with_reasons: bool) -> list[str]:
    """Lists walkovers, penalties and substitutions, which the standings' figures do not show."""
    notes = []
    if team := standings.walkover:
        notes.append(gettext("Walkover: only “%(team)s” has come.") % {"team": team})
    for penalty in standings.event.penalties.filter(withdrawn_by=None).select_related("entry", "series"):
        if player := standings.entrants.get(penalty.entry.number):
            reason = f" ({penalty.reason})" if with_reasons else ""
            notes.append(f"{gettext('Penalty')}: {player.name}, {describe_penalty(penalty)}{reason}")
    for series, player, substitute, deal in standings.substitutions:
        text = gettext("%(substitute)s plays for %(player)s from deal %(number)s.")
        values = {"substitute": substitute.name, "player": player.name, "number": deal}
        notes.append(f"{Series(number=series)}: {one_full_stop(text % values)}")
    return notes


def describe_findings(findings: Findings, entrants: Mapping[int, Entrant]) -> list[str]:
    texts = (
        gettext("Team mates at one table: %(pairs)s."),
        gettext("Club mates at one table: %(pairs)s."),
        gettext("These meet again: %(pairs)s."),
    )

    def named(pairs: list[tuple[int, int]]) -> str:
        return _some([f"{entrants[one].name} + {entrants[other].name}" for one, other in pairs])

    found = zip(texts, findings, strict=True)
    return [one_full_stop(text % {"pairs": named(pairs)}) for text, pairs in found if pairs]


def describe_step(step: Step) -> str:
    """An undo, and an undo of an undo, also name the original step."""
    first, is_undone = step, False
    while first.undoes:
        first, is_undone = first.undoes, not is_undone
    what = one_full_stop(_step_text(first.kind, step))
    if first == step:
        return what
    text = gettext("Undoes step %(number)s") if is_undone else gettext("Restores step %(number)s")
    return f"{text % {'number': first.number}} ({what})"


def describe_lists_gone(step: Step) -> list[str]:
    """Names the tables whose phones must scan an earlier list's code again."""
    text = gettext(
        "Table %(table)s goes on with its earlier list. A phone there must scan that list's code again."
    )
    return [
        text % {"table": parts(name)[1]}
        for name, lists in step.after.get("tables", {}).items()
        if lists and len(lists) < len(step.before["tables"][name] or ())
    ]


def _step_text(kind: str, step: Step) -> str:
    """An undo has the facts and the players of the step that it takes back."""
    facts = step.facts
    where = str(Series(number=facts.get("series", 0)))
    values = facts | {"name": step.player or "?", "other": step.other or "?"}
    if "table" in facts:
        where = gettext("Series %(series)s, table %(table)s") % facts
    if kind == Step.Kind.STATUS:
        return f"{values['name']}: {Entry.Status(facts['status']).label}"
    if kind == Step.Kind.STAGE:
        return str(Step.Kind.STAGE.label)
    texts: dict[str, str] = {
        Step.Kind.SWAP: gettext("%(name)s and %(other)s change seats."),
        Step.Kind.JOIN: gettext("%(name)s joins."),
        Step.Kind.LEAVE: gettext("%(name)s leaves."),
        Step.Kind.SUBSTITUTE: gettext("%(other)s plays for %(name)s from deal %(deal)s."),
    }
    if facts.get("deal"):
        texts[Step.Kind.JOIN] = gettext("%(name)s joins after deal %(deal)s.")
        texts[Step.Kind.LEAVE] = gettext("%(name)s leaves after deal %(deal)s.")
    return f"{where}: {texts[kind] % values if kind in texts else Step.Kind(kind).label}"


def describe_mismatches(series: Series, left_out: Sequence[Entrant], out: Sequence[Entrant]) -> str:
    values = {"series": series.number, "before": series.number - 1}
    texts = (
        gettext("Going on after series %(before)s, but without a seat in series %(series)s: %(names)s."),
        gettext("Out after series %(before)s, but seated in series %(series)s: %(names)s."),
    )
    return _about(texts, (left_out, out), values)


def describe_stage(stage: object, gained: Sequence[Entrant], lost: Sequence[Entrant]) -> str:
    texts = (
        gettext("Now qualified for “%(stage)s”, but not checked in there: %(names)s."),
        gettext("No longer qualified for “%(stage)s”, but checked in there: %(names)s."),
    )
    return _about(texts, (gained, lost), {"stage": stage})


def describe_prizes(changed: Sequence[Account]) -> str:
    moves = [f"{each.entrant.name} {euro(each.prize_was or 0)} → {euro(each.prize)}" for each in changed]
    return gettext("Prizes have changed: %(prizes)s.") % {"prizes": _some(moves)}


def _about(texts: Sequence[str], groups: Sequence[Sequence[Entrant]], values: dict[str, Any]) -> str:
    named = (values | {"names": _some([each.name for each in group])} for group in groups)
    sentences = (text % own for text, own in zip(texts, named, strict=True) if own["names"])
    return one_full_stop(" ".join(sentences))


def _some(items: Sequence[str]) -> str:
    more = len(items) - _NAMED
    return "; ".join([*items[:_NAMED], gettext("%(count)s more") % {"count": more}] if more > 0 else items)
