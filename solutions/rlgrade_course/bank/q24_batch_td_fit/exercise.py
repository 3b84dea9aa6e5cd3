from rlgrade.authoring import Concept, Form

EXERCISE = Concept(
    "q24_batch_td_fit",
    2,
    Form("one option", 5),
    "E",
    "Batch TD stops when the TD errors sum to 0 in each state. Divided by N(s), that is the "
    "Bellman equation of the maximum-likelihood model. It is not the minimum of the squared "
    "TD errors, which would also move V(s′) towards V(s).",
)
