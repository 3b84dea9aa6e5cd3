from rlgrade.authoring import Written

EXERCISE = Written("why_batch_sweeps", 5)
