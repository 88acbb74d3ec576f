"""Each game's columns on a printed list. They are not in `GAMES`, because reportlab is slow to load."""

from collections.abc import Callable
from typing import Any

from scoring.games import GameTable
from scoring.models import CardGame
from tournaments.games.skat import score_list as skat
from tournaments.games.thirty_one import score_list as thirty_one
from tournaments.printing.grid import GameColumns

PRINTED_COLUMNS: GameTable[Callable[[Any, int], GameColumns]] = GameTable(
    {CardGame.SKAT: skat.columns, CardGame.THIRTY_ONE: thirty_one.columns}
)
