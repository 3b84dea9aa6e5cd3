from rlgrade.authoring import Concept, Form

EXERCISE = Concept(
    "q13_continuing",
    2,
    Form("options", 4),
    "A, C, D",
    "MC needs a complete return, and so an episode that ends. DP needs no episodes, and TD "
    "and certainty equivalence learn from single transitions.",
)
