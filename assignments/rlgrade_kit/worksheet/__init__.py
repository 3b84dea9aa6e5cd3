"""Each student's numbers for the hand traces. Nothing here solves a question."""
