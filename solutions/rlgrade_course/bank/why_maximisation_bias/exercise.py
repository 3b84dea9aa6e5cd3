from rlgrade.authoring import Written

EXERCISE = Written("why_maximisation_bias", 5)
