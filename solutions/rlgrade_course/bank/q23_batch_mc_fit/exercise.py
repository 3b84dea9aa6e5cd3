from rlgrade.authoring import Concept, Form

EXERCISE = Concept(
    "q23_batch_mc_fit",
    2,
    Form("one option", 5),
    "B",
    "Batch MC stops when the errors G − V(s) sum to 0 in each state. V(s) is then the mean of "
    "the seen returns, which minimises the squared error on them.",
)
