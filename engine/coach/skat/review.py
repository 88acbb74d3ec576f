"""Reviews one seat's moves in a deal of Skat."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, pairwise

from engine.bots.skat.seen import read_view
from engine.bots.skat.solver.solve import Solver
from engine.bots.views import View
from engine.coach.findings import Analysis, Judgement, Progress, Standing, Verdict, why
from engine.coach.games import had_a_choice
from engine.coach.skat import cards, contracts, open_cards
from engine.coach.themes import Part
from engine.skat.count import count
from engine.skat.deal import Phase
from engine.skat.facts import evaluate
from engine.skat.view import Log


def review(logs: Sequence[Log], seat: int, view: Callable[[Log], View], progress: Progress) -> Analysis:
    """`logs` has the deal at every step, and `view` gives what the seat has seen at one."""
    solver, judgements, lines = Solver(), [], []
    course = [open_cards.standing(solver, log.deal, seat) if log.deal.declaration else None for log in logs]
    for found in _judgements(solver, logs, seat, view):
        before, move = logs[found.step - 1], logs[found.step].moves[-1].move
        if found.is_fault and found.better and before.deal.phase is Phase.PLAYING:
            lines.append(
                cards.line(solver, found.step, before.deal, read_view(view(before)), move, found.better)
            )
        judged = found if found.is_fault else _with_hindsight(solver, logs, course, found)
        judgements.append(replace(judged, part=_part(before, seat)))
        progress(found.step / len(logs))
    return Analysis(course, open_cards.needed(logs[-1].deal, seat), judgements, list(filter(None, lines)))


def _part(before: Log, seat: int) -> Part:
    if before.deal.phase is Phase.AUCTION:
        return Part.BIDDING
    return Part.DECLARING if seat == before.deal.declarer else Part.DEFENDING


def _judgements(
    solver: Solver, logs: Sequence[Log], seat: int, view: Callable[[Log], View]
) -> Iterator[Judgement]:
    """The judges get only the seat's view, and so cannot be swayed by how the other cards lay."""
    choices = [
        (step, read_view(view(before)), after.moves[-1].move)
        for step, (before, after) in enumerate(pairwise(logs), 1)
        if had_a_choice(before, after, seat)
    ]
    if bids := [each for each in choices if each[1].phase is Phase.AUCTION]:
        yield contracts.judge_auction(bids)
    for step, seen, move in choices[len(bids) :]:
        if seen.phase is Phase.PLAYING:
            yield cards.judge(solver, step, seen, move)
        elif seen.picked_up:
            yield contracts.judge_discards(solver, step, seen, move)
        elif found := contracts.judge_hand_or_skat(solver, step, seen, move):
            yield found


def _with_hindsight(
    solver: Solver, logs: Sequence[Log], course: Sequence[Standing | None], sound: Judgement
) -> Judgement:
    step = sound.step
    before, after = course[step - 1], course[step]
    if after is None or after.winning is not False:
        return sound
    if before is None:
        return _unlucky_game(solver, logs, sound)
    if not before.winning:
        return sound
    ends = open_cards.after_each_card(solver, logs[step - 1].deal)
    better = max(ends, key=lambda card: ends[card].value)
    return Judgement(step, Verdict.BAD_LUCK, better, reason=why("hidden_cards"))


def _unlucky_game(solver: Solver, logs: Sequence[Log], sound: Judgement) -> Judgement:
    """A game that the best defence beats is no bad luck if it was won all the same."""
    facts, before, made = count(logs[-1].deal), logs[sound.step - 1], logs[sound.step].moves[-1]
    if facts is None or evaluate(facts).won:
        return sound
    if before.deal.picked_up:
        for two in combinations(before.deal.hands[made.seat], 2):
            move = ".".join([made.move.partition(".")[0], *two])
            if open_cards.standing(solver, before.after(made.seat, move).deal, made.seat).winning:
                return Judgement(sound.step, Verdict.BAD_LUCK, move, reason=why("hidden_cards"))
    return Judgement(sound.step, Verdict.BAD_LUCK, reason=why("cards_lay_badly"))
