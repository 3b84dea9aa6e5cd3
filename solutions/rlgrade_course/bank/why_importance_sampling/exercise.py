from rlgrade.authoring import Written

EXERCISE = Written("why_importance_sampling", 5)
