from rlgrade.authoring import Concept, Form

EXERCISE = Concept(
    "q16_consistent",
    2,
    Form("options", 5),
    "A, B, D, E",
    "The bias of every-visit MC, of TD(0) with 1/N and of certainty equivalence vanishes with "
    "more data, and first-visit MC has none. A constant step size never averages the noise "
    "away. DP is not listed because it uses no data: given the model, its sweeps converge.",
)
