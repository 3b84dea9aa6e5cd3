from rlgrade.authoring import Concept, Form

EXERCISE = Concept(
    "q26_semi_gradient",
    2,
    Form("one option", 5),
    "C",
    "The target r + γ V(s′) depends on the estimates too, but TD treats it as a constant. The "
    "update δ ∇V(s) is only part of the gradient of −½ δ²: it lacks −γ δ ∇V(s′).",
)
