from rlgrade.authoring import Concept, Form

EXERCISE = Concept(
    "q12_model",
    2,
    Form("options", 4),
    "A",
    "Only DP must be given the model. MC and TD learn from experience alone, and certainty "
    "equivalence estimates a model of its own from that experience.",
)
