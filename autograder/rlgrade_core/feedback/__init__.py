"""Putting an account into words: names, an example, clues and lines."""
