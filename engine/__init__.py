"""The rules of Skat and 31, as plain functions and immutable values."""
