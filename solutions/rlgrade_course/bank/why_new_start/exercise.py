from rlgrade.authoring import Written

EXERCISE = Written("why_new_start", 5)
