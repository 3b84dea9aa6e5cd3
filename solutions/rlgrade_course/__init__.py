"""Staff only: the bank of exercises, what they share, and the built-in homework files."""
