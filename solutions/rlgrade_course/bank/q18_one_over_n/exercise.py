from rlgrade.authoring import Concept, Form

EXERCISE = Concept(
    "q18_one_over_n",
    2,
    Form("one option", 5),
    "D",
    "V ← V + (G − V)/N is the running mean of the N returns so far, and the first update wipes "
    "out the initial value. Done at every visit, that is every-visit MC.",
)
