from rlgrade.authoring import Written

EXERCISE = Written("why_choice_of_lambda", 5)
