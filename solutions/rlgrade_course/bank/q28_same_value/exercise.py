from rlgrade.authoring import Concept, Form

EXERCISE = Concept(
    "q28_same_value",
    2,
    Form("one option", 5),
    "D",
    "For γ < 1 the optimality backup is a contraction, so it has one fixed point, V*. Value "
    "iteration converges to it, and a policy that no greedy step improves has a value that "
    "satisfies it. The iterates differ on the way, and tied policies may differ at the end.",
)
