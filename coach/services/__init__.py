"""The coach's writes. Only what a task calls loads the compiled code."""
