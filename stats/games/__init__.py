"""What the statistics do differently for each game."""

from scoring.games import GameTable
from scoring.models import CardGame
from stats.games import skat, thirty_one

STATISTICS = GameTable({CardGame.SKAT: skat.STATISTICS, CardGame.THIRTY_ONE: thirty_one.STATISTICS})
