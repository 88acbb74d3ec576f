from collections.abc import Sequence

from django.utils.translation import gettext as _

from clubs.errors import Refused
from coach.limits import Charge
from coach.models import Advice
from coach.services import jobs
from engine.skat.cards import in_order
from engine.skat.games import Game

HAND = 10


def ask(*, cards: Sequence[str], position: int, charge: Charge) -> tuple[Advice, bool]:
    """The advice, and whether it is new."""
    hand = in_order(cards, Game.GRAND)
    if not len(hand) == len(cards) == HAND:
        message = _("A hand has ten different cards. You chose %(count)s.") % {"count": len(hand)}
        raise Refused("ten_cards", "cards", message)
    return jobs.order(Advice, charge, cards=".".join(hand), position=position)


def work_out(pk: str) -> None:
    from engine.coach.skat.advice import advise  # numba is large, and slow to import

    jobs.run(Advice, pk, lambda advice, _progress: advise(advice.cards.split("."), advice.position))
