from rlgrade.authoring import Written

EXERCISE = Written("why_step_by_step", 5)
