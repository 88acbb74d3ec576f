"""A deal, counted up as it is at the table."""

from collections.abc import Iterable, Iterator, Sequence

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine.skat.games import Game
from engine.skat.line import Line
from engine.skat.needs import Need
from engine.skat.ramsch import Ramsch
from engine.skat.value import Valuation
from engine.thirty_one.outcome import Showdown
from scoring.wording.rules import figure
from scoring.wording.terms import ENDINGS, FLAGS, GAMES


def signed(score: int) -> str:
    return f"{score:+}" if score else "0"


def matadors_text(matadors: int) -> str:
    return (_("with %(count)s") if matadors > 0 else _("without %(count)s")) % {"count": abs(matadors)}


def overbid_text(valuation: Valuation) -> str:
    return _("overbid at %(bid)s") % {"bid": valuation.bid}


def explain_line(line: Line, names: Sequence[str] = ()) -> str:
    """Counts up a deal, such as "with 2, game 3, Hand 4, x Hearts 10 = 40"."""
    if line.valuation and line.facts:
        score, steps = line.valuation.score, [*_value(line.valuation)]
        if line.facts.ending:
            steps.append(str(ENDINGS[line.facts.ending]))
        steps += _loss(line.valuation)
    elif line.ramsch:
        score, steps = line.ramsch.score, [*_ramsch(line.ramsch, names)]
    elif line.figure:
        text = _("%(figure)s as written, Bock included") if line.doublings else _("%(figure)s as written")
        return text % {"figure": signed(line.figure)}
    else:
        return str(GAMES["passed"])
    steps += (f"{FLAGS[flag]} {score << times}" for times, flag in enumerate(line.doublings, 1))
    return ", ".join(steps)


def _value(valuation: Valuation) -> Iterator[str]:
    said = valuation.declaration
    if said.game is Game.NULL:
        words = [GAMES["null"], *(FLAGS[flag] for flag in ("ouvert", "hand") if getattr(said, flag))]
        yield f"{' '.join(map(str, words))} = {valuation.value}"
        return
    yield matadors_text(valuation.matadors)
    for count, level in enumerate(valuation.levels, abs(valuation.matadors) + 1):
        yield f"{FLAGS[level]} {count}"
    yield f"x {GAMES[said.game]} {said.base} = {valuation.value}"


def _loss(valuation: Valuation) -> Iterator[str]:
    if valuation.overbid:
        base, charged = valuation.declaration.base, valuation.charged
        yield f"{overbid_text(valuation)}: {charged // base} x {base} = {charged}"
    if not valuation.won:
        yield _("lost %(score)s") % {"score": valuation.score}


def _ramsch(ramsch: Ramsch, names: Sequence[str]) -> Iterator[str]:
    values = {"names": _listed(ramsch.seats, names), "points": ramsch.points}
    if not ramsch.seats:
        yield _("Ramsch: all three tie")
        return
    if ramsch.durchmarsch:
        yield _("Ramsch: Durchmarsch by %(names)s, %(points)s") % values
    else:
        yield _("Ramsch: %(names)s, -%(points)s") % values
    if ramsch.jungfrau:
        yield _("Jungfrau %(score)s") % {"score": ramsch.score >> ramsch.pushes}
    if ramsch.pushes:
        pushed = ngettext(
            "pushed %(count)s time %(score)s", "pushed %(count)s times %(score)s", ramsch.pushes
        )
        yield pushed % {"count": ramsch.pushes, "score": ramsch.score}


def explain_need(need: Need) -> str:
    texts = {
        "sits_out": _("sits out"),
        "out_of_reach": _("cannot come first with a game of their own"),
        "win": _("needs a game worth %(value)s or more"),
        "leads": _("leads, even after losing a game worth up to %(value)s") if need.value else _("leads"),
    }
    return texts[need.kind] % {"value": need.value}


def explain_showdown(showdown: Showdown, names: Sequence[str]) -> str:
    def shown(seats: Sequence[int]) -> str:
        return with_and(
            f"{names[seat - 1]} ({figure(showdown.values[seat])})"
            if seat in showdown.values
            else names[seat - 1]
            for seat in seats
        )

    losses, holders = showdown.losses, showdown.thirty_one
    if showdown.left:
        return _("%(name)s leaves the game.") % {"name": names[showdown.left - 1]}
    if points := showdown.points:
        earned = ", ".join(f"{names[seat - 1]} +{points[seat]}" for seat in points)
        knock = _("%(name)s knocks.") % {"name": shown([showdown.knocker])} if showdown.knocker else ""
        return f"{knock} {earned}".strip()
    if showdown.fire:
        start = _("%(name)s has Feuer.") % {"name": names[showdown.fire - 1]}
    elif holders:
        has = ngettext("%(names)s has 31.", "%(names)s have 31.", len(holders))
        start = has % {"names": _listed(holders, names)}
    elif showdown.knocker:
        start = _("%(name)s knocks.") % {"name": shown([showdown.knocker])}
    elif showdown.lowest:
        start = _("The cards are shown.")
    else:
        return _("The stock ran out. The deal is drawn.")
    if showdown.replayed:
        return start + " " + _("Everyone would be out, so the deal is played again.")
    if not losses:
        return start + " " + _("Nobody loses a life.")
    if 2 in losses.values():
        return start + " " + _("The knocker alone is lowest and loses two lives.")
    lose = ngettext("%(names)s loses a life.", "%(names)s each lose a life.", len(losses))
    return f"{start} {lose % {'names': shown(list(losses))}}"


def _listed(seats: Sequence[int], names: Sequence[str]) -> str:
    return with_and(names[seat - 1] for seat in seats)


def with_and(names: Iterable[str]) -> str:
    return str(get_text_list(list(names), _("and")))
