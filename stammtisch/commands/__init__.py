"""The commands. `stammtisch.cli` imports only the module of the one that is run."""
