from rlgrade.authoring import Concept, Form

EXERCISE = Concept(
    "q20_constant",
    2,
    Form("options", 5),
    "A, D, E",
    "A return that is k updates old has the weight α (1 − α)^k, and the initial value has "
    "(1 − α)^N. So order matters, and the past is forgotten: the estimate follows a change, "
    "but keeps moving with each new return's noise.",
)
