"""Grading a whole class, and what staff do with the grades afterwards."""
