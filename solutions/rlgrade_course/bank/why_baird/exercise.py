from rlgrade.authoring import Written

EXERCISE = Written("why_baird", 5)
