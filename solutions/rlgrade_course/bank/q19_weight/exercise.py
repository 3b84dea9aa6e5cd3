from rlgrade.authoring import Concept, Form

EXERCISE = Concept(
    "q19_weight",
    2,
    Form("numbers"),
    0.1875,
    "An update gives the new return the weight α and multiplies all older weights by 1 − α. "
    "So the weights fall geometrically, and the last but one is α (1 − α) = 0.25 × 0.75.",
    decimals=4,
)
