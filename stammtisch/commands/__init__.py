"""One module for each command. They load Django only once they run."""
