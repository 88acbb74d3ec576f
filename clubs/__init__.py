"""Accounts, clubs, players and who may see or change what."""
