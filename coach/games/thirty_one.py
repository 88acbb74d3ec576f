from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from coach.games.base import CoachedGame, Pile
from engine.coach.findings import Judgement, Standing
from engine.thirty_one.hands import DECK, hand_value
from engine.thirty_one.view import Log
from play.games import thirty_one_page
from play.wording import Seat, safe_or_lost
from scoring.wording.rules import figure


class ThirtyOne(CoachedGame[Log]):
    lists_turning_points = False  # the lowest hand changes with many a draw
    told = staticmethod(thirty_one_page.told)

    def open_cards(self, log: Log, final: Log) -> dict[str, list]:
        hands = [sorted(hand, key=DECK.index) for hand in log.deal.hands]
        return {"hands": hands, "pile": list(log.deal.pile[:1]), "stock": list(log.deal.stock[:1])}

    def piles(self, seats: list[Seat], position: int) -> list[Pile]:
        return [Pile(_("Stock"), "stock"), Pile(_("Discard pile"), "pile")]

    def seat_names(self, log: Log) -> list[str]:
        return [_("Seat %(number)s") % {"number": at + 1} for at in range(len(log.deal.hands))]

    def hand_value(self, log: Log, position: int) -> list[str]:
        return [figure(hand_value(log.deal.hands[position][:3], log.deal.rules))]

    def chart_range(self, log: Log, values: Sequence[float], needed: float | None) -> tuple[float, float]:
        most = max(5, *map(abs, values))
        return -most, most

    def chart_caption(self, log: Log, needed: float | None) -> str:
        return _("Your hand against the lowest of the others. In the upper field you are ahead of it.")

    def cost_sentences(self, fault: Judgement) -> Iterator[str]:
        text = _("Made 100 times, your choice costs as much as about %(count)s lives.")
        yield text % {"count": round(100 * fault.cost)}

    def standing_text(self, standing: Standing, log: Log) -> str:
        if log.deal.has_thirty_one:
            return _("A 31 ends the deal at once.")
        lead = {"lead": figure(abs(standing.value))}
        if standing.value < 0:
            return _("Yours is the lowest hand, by %(lead)s.") % lead
        if standing.value > 0:
            return _("You are %(lead)s above the lowest hand.") % lead
        return _("You share the lowest hand.")

    def outcome_text(self, log: Log, seats: list[Seat], position: int, tally: object) -> str:
        return safe_or_lost(log.lives_lost(position))
