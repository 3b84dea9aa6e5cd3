from rlgrade.authoring import Written

EXERCISE = Written("why_discounts", 5)
