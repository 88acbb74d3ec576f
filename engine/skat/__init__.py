"""German Skat: the value of a game, the score list, and the deal card by card."""
