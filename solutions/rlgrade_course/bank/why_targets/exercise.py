from rlgrade.authoring import Written

EXERCISE = Written("why_targets", 5)
