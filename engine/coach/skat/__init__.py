"""The coach for Skat. All but `records` and `goal` need the compiled code."""
