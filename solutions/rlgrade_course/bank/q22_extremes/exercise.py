from rlgrade.authoring import Concept, Form

EXERCISE = Concept(
    "q22_extremes",
    2,
    Form("truths", 5),
    "FTTFT",
    "With α = 0 nothing is ever learnt, in any world. With α = 1 a value becomes its latest "
    "target. Without randomness that is an exact backup, and the true values spread back from "
    "the end; with random rewards the value jumps with each sample for ever.",
)
