from rlgrade.authoring import Concept, Form

EXERCISE = Concept(
    "q21_schedules",
    2,
    Form("options", 6),
    "B, E, F",
    "Σ 1/k^p is infinite just when p ≤ 1, so 1/k^p meets both conditions just when ½ < p ≤ 1. "
    "5/(k + 10) behaves as 1/k. The squares of 0.1 and of 1/√k sum to infinity, and 1/k² has "
    "a finite sum.",
)
