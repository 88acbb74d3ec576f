"""Reviews one seat's moves in a deal of 31. There is no solver for it, so hindsight is a single replay."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

from engine.bots.levels import choose
from engine.bots.thirty_one import expert
from engine.bots.thirty_one.seen import Seen, read_view
from engine.bots.views import View
from engine.coach.findings import Analysis, Judgement, Progress, Standing, Verdict, why
from engine.coach.games import had_a_choice
from engine.coach.themes import Part, Theme
from engine.coach.thirty_one.reasons import explain
from engine.coach.weighing import Scale, weigh_choices
from engine.thirty_one.hands import THIRTY_ONE, hand_value
from engine.thirty_one.view import Log

LIVES = Scale(slip=0.06, mistake=0.15)
_LEAST_LEAD = 0.5
_MOVES_LOOKED_AT, _MOVES_REPLAYED = 30, 4  # the last ones


def review(logs: Sequence[Log], seat: int, view: Callable[[Log], View], progress: Progress) -> Analysis:
    """`logs` has the deal at every step, and `view` gives what the seat has seen at one."""
    steps = [step for step, pair in enumerate(pairwise(logs), 1) if had_a_choice(*pair, seat)]
    judgements = []
    for step in steps[-_MOVES_LOOKED_AT:]:
        seen, move = read_view(view(logs[step - 1])), logs[step].moves[-1].move
        found = weigh_choices(step, partial(expert.ratings, seen), seen.choices, move, LIVES)
        if better := found.better:
            found = replace(found, reason=explain(seen, move, better), theme=_theme(seen, move, better))
        judgements.append(found)
        progress(step / len(logs))
    if logs[-1].lives_lost(seat) and not any(each.is_fault for each in judgements):
        unlucky = next(
            filter(None, (_unlucky(logs, each.step) for each in judgements[::-1][:_MOVES_REPLAYED])), None
        )
        judgements = [unlucky if unlucky and unlucky.step == each.step else each for each in judgements]
    judgements = [replace(each, part=Part.THIRTY_ONE) for each in judgements]
    return Analysis([_standing(log, seat) for log in logs], _LEAST_LEAD, judgements)


def _theme(seen: Seen, played: str, better: str) -> Theme:
    if seen.drawing:
        return Theme.THROWING
    return Theme.KNOCKING if "knock" in (played, better) else Theme.DRAWING


def _standing(log: Log, seat: int) -> Standing:
    """A card that has been drawn counts once its turn is over."""
    values = [hand_value(hand[:3], log.deal.rules) if hand else None for hand in log.deal.hands]
    own, others = values.pop(seat) or 0, [value for value in values if value is not None]
    lead = own - (THIRTY_ONE if THIRTY_ONE in others else min(others))
    if log.to_move is None:
        return Standing(lead, not log.lives_lost(seat))
    return Standing(lead, lead > 0 if lead else None)  # in a tie it depends on who knocks


def replayed(log: Log, move: str) -> Log:
    """To the end, with the true cards: this move, and then the club player's in every seat."""
    assert log.to_move is not None
    log = log.after(log.to_move, move)
    while (seat := log.to_move) is not None:
        log = log.after(seat, choose(log.view(seat), "club", 0))
    return log


def _unlucky(logs: Sequence[Log], step: int) -> Judgement | None:
    """The move that was made is replayed too, or another would get the credit for the bots' play."""
    before, made = logs[step - 1], logs[step].moves[-1]
    choices = read_view(before.view(made.seat)).choices
    [own] = [group for group in choices if made.move in group]
    if any(not replayed(before, move).lives_lost(made.seat) for move in own):
        return None
    for group in choices:
        if group != own and not any(replayed(before, move).lives_lost(made.seat) for move in group):
            return Judgement(step, Verdict.BAD_LUCK, group[0], reason=why("would_have_been_safe"))
    return None
