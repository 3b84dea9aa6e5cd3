from rlgrade.authoring import Concept, Form

EXERCISE = Concept(
    "q25_ends",
    2,
    Form("truths", 5),
    "TFTTF",
    "n = 1 and λ = 0 both give the TD(0) target r + γ V(s′). An n that reaches the end of the "
    "episode and λ = 1 both give the MC return, in which no estimate is left.",
)
