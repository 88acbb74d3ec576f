"""Seasons: standings over many sheets."""
