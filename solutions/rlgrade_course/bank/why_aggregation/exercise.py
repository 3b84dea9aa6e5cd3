from rlgrade.authoring import Written

EXERCISE = Written("why_aggregation", 5)
