from rlgrade.authoring import Concept, Form

EXERCISE = Concept(
    "q27_why_q",
    2,
    Form("one option", 5),
    "A",
    "To act greedily on V you compare R(s, a) + γ Σ P(s′ | s, a) V(s′) over the actions, which "
    "takes the model. Q(s, a) is that quantity already, so its argmax is enough.",
)
