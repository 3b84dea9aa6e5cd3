from rlgrade.authoring import Written

EXERCISE = Written("why_bigger_plan", 5)
