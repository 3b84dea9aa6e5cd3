from rlgrade.authoring import Written

EXERCISE = Written("why_learning_curves", 5)
