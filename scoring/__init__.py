"""Score sheets: their deals, corrections and history."""
