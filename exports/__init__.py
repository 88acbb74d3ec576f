"""Files out: tables, records, a whole club, and a player's own data."""
