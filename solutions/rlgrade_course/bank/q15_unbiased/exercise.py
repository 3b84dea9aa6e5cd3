from rlgrade.authoring import Concept, Form

EXERCISE = Concept(
    "q15_unbiased",
    2,
    Form("options", 4),
    "B",
    "A first-visit return is a sample of just what V(s) is the mean of. Every-visit MC divides "
    "by a random count that is correlated with the returns. TD(0) leans on its initial values. "
    "The certainty-equivalence value is not linear in the estimated model.",
)
