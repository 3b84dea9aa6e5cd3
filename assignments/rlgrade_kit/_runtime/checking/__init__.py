"""Deciding whether an answer is right, and saying why not."""
