from rlgrade.authoring import Concept, Form

EXERCISE = Concept(
    "q17_cost",
    2,
    Form("truths", 5),
    "TFFTT",
    "A TD(0) update touches two entries. One backward pass gives all L returns, so MC costs "
    "O(L). A DP sweep sums over S successors for each of S states: O(S²). Elimination costs "
    "O(S³), and MC cannot start before the episode's returns are known.",
)
