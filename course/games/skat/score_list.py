"""Keeping the list."""

from dataclasses import asdict, dataclass, replace
from typing import Any, Self

from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from clubs.models import Player
from course.lessons import Lesson, Scene
from course.positions import Position, seats_from
from course.steps import Choice, Quiz, Step
from engine.skat.rules import PRESETS, Rules
from engine.skat.standings import GAME_BONUS, bonus_per_loss
from scoring.games.skat.layout import sheet_context, standings_context
from scoring.games.skat.state import SkatState
from scoring.models import CardGame, Seat, Sheet
from scoring.state import StoredDeal
from scoring.wording.deals import signed

WRITE = "write"
OTTO, FRIEDA = 2, 3
TAKEN = 74  # Otto's card points in the first deal
DEALS = (
    {"declarer": OTTO, "game": "hearts", "matadors": 2, "points": TAKEN, "tricks": 6},
    {"declarer": FRIEDA, "game": "clubs", "matadors": 1, "won": False},
    {"declarer": OTTO, "game": "null", "won": True},
)


@dataclass(frozen=True)
class ScoreList(Position):
    """The first few of DEALS on a sheet that is never stored. The only move writes down the next one."""

    rules: Rules
    written: int = 0

    @property
    def legal(self) -> list[str]:
        return [WRITE] if self.written < len(DEALS) else []

    def after(self, move: str) -> Self:
        return replace(self, written=self.written + 1)

    def state(self, written: int) -> SkatState:
        seats = [Seat(player=Player(name=each["name"])) for each in seats_from(0, None)]
        deals = [StoredDeal(number, 1, facts) for number, facts in enumerate(DEALS[:written], 1)]
        return SkatState(Sheet(game=CardGame.SKAT, rules=asdict(self.rules)), seats, deals)

    def figures(self) -> dict[str, object]:
        """Of the deal that is to be written next, or of the last one, and of its declarer in a tournament."""
        state = replace(self, rules=PRESETS["tournament"]).state(self.written + 1)
        game, row = state.tally.line.valuation, state.standings[state.deals[-1].facts["declarer"] - 1]
        assert game
        return {
            "run": game.matadors,
            "value": game.value,
            "plus": signed(game.value),
            "minus": signed(-game.value),
            "level_short": signed(game.value - game.declaration.base),
            "score": signed(game.score),
            "before": row.points - game.score,
            "points": row.points,
            "with_wins": row.points + row.own_bonus,
            "total": row.total,
            "bonus": GAME_BONUS,
            "for_a_loss": bonus_per_loss(self.rules, state.tally.seats),
        }

    def context(self, asked: QueryDict | None) -> dict[str, Any]:
        state = self.state(self.written)
        sheet = {"middle_template": "course/list.html", "sheet": state.sheet, "state": state}
        return sheet | standings_context(state) | sheet_context(state)

    def shown(self) -> dict[str, Any]:
        state = self.state(self.written)
        deals = [deal.facts | {"score": state.score(deal.number)} for deal in state.deals]
        return {"deals": deals, "standings": [asdict(row) for row in state.standings]}


KEEPING_THE_LIST = Lesson(
    "the-list",
    _("Keeping the list"),
    _("Write it down as the clubs do"),
    Scene(
        ScoreList(Rules()),
        Quiz(
            _(
                "Today you keep the list. Only the declarer gets an entry. Otto wins Hearts, with %(run)s, "
                "and has taken %(taken)s card points. What do you write?"
            ),
            Choice("%(level_short)s", _("You have left out the one for the game.")),
            Choice("%(score)s"),
            Choice(
                signed(TAKEN), _("Card points only say that he has won. The list takes the game’s value.")
            ),
            then=WRITE,
        ),
        Quiz(
            _("Frieda plays Clubs, with %(run)s, and loses. A lost game costs double. What do you write?"),
            Choice("%(plus)s", _("That is what she would have won.")),
            Choice("%(minus)s", _("The game is worth %(value)s, and a lost one is doubled.")),
            Choice("%(score)s"),
            then=WRITE,
        ),
        Quiz(
            _(
                "Otto wins a Null, worth %(value)s. A player’s column always shows the running total. What "
                "goes into his?"
            ),
            Choice(
                "%(value)s", _("That goes under Value. In his column, add it to the %(before)s that he has.")
            ),
            Choice("%(points)s"),
            then=WRITE,
        ),
        Quiz(
            _(
                "Clubs add bonuses, after Seeger and Fabian: %(bonus)s for each game won, minus %(bonus)s "
                "for each lost, and at a table of three %(for_a_loss)s whenever another player loses. What "
                "is Otto’s total?"
            ),
            Choice(
                "%(points)s",
                _("Those are his game points alone. He has won two games, and Frieda has lost one."),
            ),
            Choice("%(with_wins)s", _("Nearly. He also gets %(for_a_loss)s for Frieda’s lost game.")),
            Choice("%(total)s"),
        ),
        figures={"taken": TAKEN},
    ),
    Scene(
        ScoreList(PRESETS["tournament"], len(DEALS)),
        Step(
            _(
                "That is Skat, and the rest is practice. Otto and Frieda will go easy on you. The cards that "
                "you may play are lit, and Hint helps you out. Gut Blatt!"
            )
        ),
    ),
)
