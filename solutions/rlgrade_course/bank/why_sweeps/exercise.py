from rlgrade.authoring import Written

EXERCISE = Written("why_sweeps", 5)
