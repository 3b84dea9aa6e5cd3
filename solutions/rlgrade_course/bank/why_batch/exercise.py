from rlgrade.authoring import Written

EXERCISE = Written("why_batch", 5)
