from rlgrade.authoring import Written

EXERCISE = Written("why_cliff", 5)
