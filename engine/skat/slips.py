"""Guesses how a table arrived at a wrong figure."""

from collections.abc import Iterator

from engine.reasons import Reason, reason
from engine.skat.games import BASE_VALUES, NULL_VALUES, Game
from engine.skat.value import Valuation


def likely_slip(written: int, score: int, valuation: Valuation | None, doubling: int) -> Reason | None:
    """`doubling` is what Kontra, Re and Bock multiplied the score by."""
    return next((why for figure, why in _slips(score, valuation, doubling) if figure == written), None)


def _slips(score: int, valuation: Valuation | None, doubling: int) -> Iterator[tuple[int, Reason]]:
    """The figure that each slip gives, the commonest first."""
    yield -score, reason("slip_sign")
    if doubling > 1:
        for figure in (score // 2, score // doubling):
            yield figure, reason("slip_doubling")
    if valuation:
        for figure, why in _game_slips(valuation):
            yield figure * doubling, why
        yield score + (50 if valuation.won else -50), reason("slip_bonus")
    digits = str(abs(score))
    for at in range(len(digits) - 1):
        swapped = int(digits[:at] + digits[at + 1] + digits[at] + digits[at + 2 :])
        yield swapped if score > 0 else -swapped, reason("slip_digits")


def _game_slips(valuation: Valuation) -> Iterator[tuple[int, Reason]]:
    factor = 1 if valuation.won else -2
    base, multiplier = valuation.declaration.base, valuation.multiplier
    if valuation.overbid:
        for figure in (valuation.value, -2 * valuation.value, -2 * (valuation.bid or 0)):
            yield figure, reason("slip_overbid")
    if valuation.won:
        yield -2 * valuation.value, reason("slip_as_lost")
    else:
        yield -valuation.charged, reason("slip_not_doubled")
        yield valuation.value, reason("slip_as_won")
    if valuation.declaration.game is Game.NULL:
        for value in NULL_VALUES.values():
            yield factor * value, reason("slip_other_null")
        return
    yield factor * base * (multiplier - 1), reason("slip_level", level=valuation.levels[-1])
    yield factor * base * (multiplier + 1), reason("slip_extra_level")
    for game, other in BASE_VALUES.items():
        yield factor * other * multiplier, reason("slip_base", game=game)
    if valuation.declaration.game is Game.GRAND:
        yield factor * 20 * multiplier, reason("slip_grand_20")
