from rlgrade.authoring import Written

EXERCISE = Written("why_bias_and_variance", 5)
