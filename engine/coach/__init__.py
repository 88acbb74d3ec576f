"""Judges the moves of a finished deal. It answers in codes, which the web layer words."""
