"""Judging a submission: cases, follow-through, diagnosis and results."""
