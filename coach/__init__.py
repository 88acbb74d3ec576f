"""Reviews of played deals, the hand adviser and puzzles."""
