"""Each kind of task has a queue of its own, so that a bot's card never waits for an import."""

TURNS, ANALYSIS, FILES, CHORES = QUEUES = ("turns", "analysis", "imports", "chores")
APPS = {"play": TURNS, "coach": ANALYSIS, "imports": FILES, "exports": FILES}
