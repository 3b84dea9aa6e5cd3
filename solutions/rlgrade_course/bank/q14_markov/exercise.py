from rlgrade.authoring import Concept, Form

EXERCISE = Concept(
    "q14_markov",
    2,
    Form("options", 4),
    "B, C, D",
    "DP, TD and certainty equivalence all use the Bellman equation, in which the next state's "
    "value stands for the whole future. That holds only for a Markov state. MC averages what "
    "really followed.",
)
