"""Players' statistics, club records, ratings and season chances."""
