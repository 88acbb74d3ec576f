from collections.abc import Iterator, Sequence
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from coach.games.base import CoachedGame, Pile
from engine.coach.findings import Judgement, Line, Standing
from engine.skat.cards import in_order
from engine.skat.count import count
from engine.skat.deal import Deal
from engine.skat.facts import evaluate
from engine.skat.games import Game
from engine.skat.tally import Tally
from engine.skat.view import Log
from play.games import skat_page
from play.reasons import percent
from play.wording import POSITIONS, Seat, won_or_lost
from scoring.wording.deals import signed
from scoring.wording.terms import GAMES

_CHART_PADDING = 8  # card points above and below the line
_NOTICEABLE = 2  # games in a hundred


class Skat(CoachedGame[Log]):
    lists_turning_points = True
    told = staticmethod(skat_page.told)

    def open_cards(self, log: Log, final: Log) -> dict[str, list]:
        deal, said = log.deal, final.deal.declaration
        return {
            "hands": [in_order(hand, said.game if said else Game.GRAND) for hand in deal.hands],
            "skat": [] if deal.picked_up and not deal.discarded else list(deal.skat),
            "trick": _trick(deal),
        }

    def piles(self, seats: list[Seat], position: int) -> list[Pile]:
        left_to_right = ((position + 1) % 3, position, (position + 2) % 3)
        trick = [Pile(seats[at]["label"], "trick", slice(at, at + 1)) for at in left_to_right]
        return [*trick, Pile("Skat", "skat", aside=True)]

    def role(self, log: Log, position: int) -> dict[str, Any]:
        return {"role": POSITIONS[position], "declares": position == log.deal.declarer}

    def seat_names(self, log: Log) -> list[str]:
        return list(map(str, POSITIONS))

    def line_text(self, line: Line, log: Log) -> str:
        layout = (
            _("This is best play as the cards lay.")
            if line.as_they_lay
            else _("As the cards lay it gained nothing, but they could as well have lain like this.")
        )
        if _is_null(log):
            return layout + " " + _("Your side then wins, and after your card it loses.")
        ending = _("Your side then ends with %(better)s card points, and after your card with %(own)s.")
        return f"{layout} {ending % {'better': int(line.value), 'own': int(line.own_value)}}"

    def chart_range(self, log: Log, values: Sequence[float], needed: float | None) -> tuple[float, float]:
        shown = [*values, needed or 60]
        return (0, 1) if _is_null(log) else (min(shown) - _CHART_PADDING, max(shown) + _CHART_PADDING)

    def chart_caption(self, log: Log, needed: float | None) -> str:
        if _is_null(log) or not needed:
            return _("With open cards and best play, your side wins in the upper field.")
        return _(
            "Your side’s card points with open cards and best play. "
            "From %(needed)s, in the upper field, it wins."
        ) % {"needed": needed}

    def cost_sentences(self, fault: Judgement) -> Iterator[str]:
        if fault.chance is not None and fault.better_chance is not None:
            chances = {"own": percent(fault.chance), "better": percent(fault.better_chance)}
            yield _comparison(fault.chance, fault.better_chance) % chances
        yield _("On average your choice costs %(count)s points on the list.") % {"count": round(fault.cost)}

    def standing_text(self, standing: Standing, log: Log) -> str:
        if _is_null(log):
            if standing.winning:
                return _("With open cards and best play, your side wins.")
            return _("With open cards and best play, your side loses.")
        points = int(standing.value)
        return ngettext(
            "With open cards and best play, your side gets %(count)s card point.",
            "With open cards and best play, your side gets %(count)s card points.",
            points,
        ) % {"count": points}

    def outcome_text(self, log: Log, seats: list[Seat], position: int, tally: Tally | None) -> str:
        deal, facts = log.deal, count(log.deal)
        if facts is None or deal.declaration is None or deal.declarer is None:
            return str(GAMES["passed"])
        game, is_bock = evaluate(facts), bool(tally and "bock" in tally.line.doublings)
        score = game.score * 2 ** (len(deal.doublings) + is_bock)
        return f"{won_or_lost(seats[deal.declarer], deal.declaration, won=game.won)} ({signed(score)})"


def _is_null(log: Log) -> bool:
    return log.deal.declaration is not None and log.deal.declaration.game is Game.NULL


def _trick(deal: Deal) -> list[str | None]:
    """The trick's cards by position. A finished trick lies there until the next card is led."""
    cards, leader = deal.trick, deal.leader
    if deal.tricks and not cards:
        cards, leader = deal.tricks[-1].cards, deal.tricks[-2].winner if deal.tricks[1:] else 0
    return [next(iter(cards[(seat - leader) % 3 :]), None) for seat in range(3)]


def _comparison(own: float, better: float) -> str:
    if better == 1 > own:
        return _("It cannot be lost, and your choice wins about %(own)s times in 100.")
    if own == 1 > better:
        return _("Your choice cannot be lost. This wins about %(better)s times in 100, but scores better.")
    if abs(percent(better) - percent(own)) >= _NOTICEABLE:
        return _("On what you could know, it wins about %(better)s times in 100, and your choice %(own)s.")
    return _("It wins about as often as your choice, but scores better.")
