"""A review step by step, in words and open cards. Pages and API both use it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from coach import selectors
from coach.games import COACHED_GAMES
from coach.models import Review
from coach.wording import TEXTS, VERDICTS
from engine.coach.findings import Analysis, Judgement, Line, Standing, Verdict
from engine.coach.games import equal_moves, had_a_choice
from engine.coach.steps import steps
from engine.thirty_one.hands import DECK
from play.games.base import Log
from play.match import Match
from play.reasons import word
from play.wording import POSITIONS, Seat, advice


@dataclass(frozen=True)
class Step:
    number: int
    log: Log
    text: str
    cards: dict[str, list]  # hands, and skat and trick or pile and stock
    standing: Standing | None
    standing_text: str
    turned: bool
    judgement: Judgement | None
    better: tuple[str, ...]  # the judgement's better move, and its equals
    comment: str
    may_try_again: bool
    line: Line | None
    line_text: str

    @property
    def verdict(self) -> str:
        return str(VERDICTS[self.judgement.verdict]) if self.judgement else ""

    @property
    def shows_line(self) -> bool:
        """Whether the line stands in for a reason."""
        return bool(self.line and self.judgement and not self.judgement.reason)

    @property
    def is_notable(self) -> bool:
        return bool(self.judgement and self.judgement.verdict is not Verdict.SOUND)


class Walkthrough:
    def __init__(self, review: Review, analysis: Analysis, *, is_shared: bool = False) -> None:
        self.review, self.analysis, self.log, self.is_shared = review, analysis, review.log, is_shared
        self.game = COACHED_GAMES[review.game]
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
        return [
            {
                "name": name,
                "is_me": at == review.position,
                "label": _("You") if at == review.position else name,
            }
            for at, name in enumerate(names)
        ]

    @property
    def outcome(self) -> str:
        match, played = self.match, self.review.played
        is_bock = bool(match and played and match.game.was_bock(match.state, played.number))
        return self.game.outcome_text(self.log, self.seats, self.review.position, is_bock=is_bock)

    @cached_property
    def steps(self) -> list[Step]:
        logs, turns = steps(self.log), self.analysis.turns
        judged = {each.step: each for each in self.analysis.judgements}
        lines = {each.step: each for each in self.analysis.lines}
        better = {
            step: equal_moves(logs[step - 1].view(self.review.position), each.better) if each.better else ()
            for step, each in judged.items()
        }
        return [
            Step(
                number,
                log,
                self.game.move_text(logs[number - 1], log, self.seats)
                if number
                else _("The cards as dealt."),
                self.game.open_cards(log, self.log),
                standing,
                self.game.standing_text(standing, log) if standing else "",
                number in turns,
                judged.get(number),
                better.get(number, ()),
                " ".join(self._comment(judged[number], better[number])) if number in judged else "",
                number > 0
                and not self.is_shared
                and had_a_choice(logs[number - 1], log, self.review.position),
                lines.get(number),
                self.game.line_text(lines[number], log) if number in lines else "",
            )
            for number, (log, standing) in enumerate(zip(logs, self.analysis.course, strict=True))
        ]

    @property
    def worst_step(self) -> int:
        """The step to look at first."""
        notable = [each for each in self.analysis.judgements if each.verdict is not Verdict.SOUND]
        gravity = list(Verdict).index
        return max(notable, key=lambda each: (gravity(each.verdict), each.cost)).step if notable else 0

    def _comment(self, found: Judgement, better: Sequence[str]) -> Iterator[str]:
        if better:
            text = _("Better: %(move)s.") if found.is_fault else _("With hindsight: %(move)s.")
            yield text % {"move": get_text_list([advice(move, is_card=move in DECK) for move in better])}
        if found.reason:
            yield word(found.reason, TEXTS)
        if found.is_fault:
            yield from self.game.cost_sentences(found)
