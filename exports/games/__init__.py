"""What the files hold differently for each game."""

from exports.games import skat, thirty_one
from scoring.games import GameTable
from scoring.models import CardGame

EXPORTS = GameTable({CardGame.SKAT: skat.Skat(), CardGame.THIRTY_ONE: thirty_one.ThirtyOne()})
