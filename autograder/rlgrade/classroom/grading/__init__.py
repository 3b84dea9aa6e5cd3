"""Deciding what a run has to grade, and grading it."""
