"""A review step by step, in words and open cards. Pages and API both use it."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from coach import selectors
from coach.games import COACHED_GAMES
from coach.games.base import CoachedGame
from coach.models import Review
from coach.wording import TEXTS, VERDICTS
from engine.coach.findings import Analysis, Judgement, Verdict
from engine.coach.games import equal_moves, had_a_choice
from engine.coach.steps import steps
from play.games.base import Log
from play.match import Match
from play.reasons import word
from play.wording import POSITIONS, Seat, advice


class Step:
    """The deal after `number` moves, and what the coach says of the last one."""

    def __init__(self, whole: "Walkthrough", logs: Sequence[Log], number: int, text: str) -> None:
        game, analysis, me = whole.game, whole.analysis, whole.review.position
        before, log = logs[number - 1], logs[number]
        self.number, self.log, self.text = number, log, text
        self.cards = game.open_cards(log, whole.log)  # hands, and skat and trick or pile and stock
        self.standing, self.turned = analysis.course[number], number in whole.turns
        self.standing_text = game.standing_text(self.standing, log) if self.standing else ""
        self.judgement = found = next((each for each in analysis.judgements if each.step == number), None)
        self.verdict = str(VERDICTS[found.verdict]) if found else ""
        self.is_notable = bool(found and found.verdict is not Verdict.SOUND)
        # The judgement's better move, and its equals.
        self.better = equal_moves(before.view(me), found.better) if found and found.better else ()
        self.comment = " ".join(self._comment(game, found)) if found else ""
        self.may_try_again = number > 0 and not whole.is_shared and had_a_choice(before, log, me)
        self.line = next((each for each in analysis.lines if each.step == number), None)
        self.line_text = game.line_text(self.line, log) if self.line else ""
        self.shows_line = bool(self.line and found and not found.reason)  # it stands in for a reason

    def _comment(self, game: CoachedGame, found: Judgement) -> Iterator[str]:
        if self.better:
            text = _("Better: %(move)s.") if found.is_fault else _("With hindsight: %(move)s.")
            yield text % {"move": get_text_list([advice(move) for move in self.better])}
        if found.reason:
            yield word(found.reason, TEXTS)
        if found.is_fault:
            yield from game.cost_sentences(found)


class Walkthrough:
    def __init__(self, review: Review, analysis: Analysis, *, is_shared: bool = False) -> None:
        self.review, self.analysis, self.log, self.is_shared = review, analysis, review.log, is_shared
        self.game, self.turns = COACHED_GAMES[review.game], analysis.turns
        self.marks = selectors.marks(analysis.judgements)

    @cached_property
    def match(self) -> Match | None:
        return Match.load(self.review.played.table_id) if self.review.played else None

    @cached_property
    def seats(self) -> list[Seat]:
        review = self.review
        if self.is_shared:  # nobody at the table has agreed to be named
            names = self.game.seat_names(self.log)
        elif self.match and (played := review.played):
            names = self.match.state.short_names
            names = [names[seat - 1] for seat in played.setup["order"]]
        else:
            names = [name or str(POSITIONS[at]) for at, name in enumerate(review.names)]
        seats: list[Seat] = [{"name": name, "label": name, "is_me": False} for name in names]
        seats[review.position] |= {"label": _("You"), "is_me": True}
        return seats

    @property
    def outcome(self) -> str:
        state, played = self.match and self.match.state, self.review.played
        tally = state.tallies[played.number] if state and played and played.number <= state.counted else None
        return self.game.outcome_text(self.log, self.seats, self.review.position, tally)

    @cached_property
    def steps(self) -> list[Step]:
        logs, moves = steps(self.log), self.game.told(self.log, self.seats, 0)
        texts = [_("The cards as dealt."), *(text for _at, text in moves)]
        return [Step(self, logs, number, text) for number, text in enumerate(texts)]

    @property
    def worst_step(self) -> int:
        """The step to look at first."""
        notable = [each for each in self.analysis.judgements if each.verdict is not Verdict.SOUND]
        gravity = list(Verdict).index
        return max(notable, key=lambda each: (gravity(each.verdict), each.cost)).step if notable else 0
