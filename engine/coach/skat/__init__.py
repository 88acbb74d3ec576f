"""The coach for Skat. All but `records` and `hints` need the compiled code."""
