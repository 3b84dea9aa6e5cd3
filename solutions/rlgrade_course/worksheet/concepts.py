"""The concept questions' answers and explanations. The questions stand in the master."""

from __future__ import annotations

from rlgrade.interfaces.typed import Concept
from rlgrade_kit._runtime.typed.forms import Form

POINTS = 2


def _one(name: str, right: str, explanation: str) -> Concept:
    return Concept(name, POINTS, Form("one option", 5), (right,), explanation)


def _all(name: str, size: int, right: str, explanation: str) -> Concept:
    return Concept(name, POINTS, Form("options", size), tuple(right), explanation)


def _truths(name: str, right: str, explanation: str) -> Concept:
    truths = tuple(letter == "T" for letter in right)
    return Concept(name, POINTS, Form("truths", len(truths)), truths, explanation)


CONCEPTS = [
    _all(
        "q12_model",
        4,
        "A",
        "Only DP must be given the model. MC and TD learn from experience alone, and certainty "
        "equivalence estimates a model of its own from that experience.",
    ),
    _all(
        "q13_continuing",
        4,
        "ACD",
        "MC needs a complete return, and so an episode that ends. DP needs no episodes, and TD "
        "and certainty equivalence learn from single transitions.",
    ),
    _all(
        "q14_markov",
        4,
        "BCD",
        "DP, TD and certainty equivalence all use the Bellman equation, in which the next state's "
        "value stands for the whole future. That holds only for a Markov state. MC averages what "
        "really followed.",
    ),
    _all(
        "q15_unbiased",
        4,
        "B",
        "A first-visit return is a sample of just what V(s) is the mean of. Every-visit MC divides "
        "by a random count that is correlated with the returns. TD(0) leans on its initial values. "
        "The certainty-equivalence value is not linear in the estimated model.",
    ),
    _all(
        "q16_consistent",
        5,
        "ABDE",
        "The bias of every-visit MC, of TD(0) with 1/N and of certainty equivalence vanishes with "
        "more data, and first-visit MC has none. A constant step size never averages the noise "
        "away. DP is not listed because it uses no data: given the model, its sweeps converge.",
    ),
    _truths(
        "q17_cost",
        "TFFTT",
        "A TD(0) update touches two entries. One backward pass gives all L returns, so MC costs "
        "O(L). A DP sweep sums over S successors for each of S states: O(S²). Elimination costs "
        "O(S³), and MC cannot start before the episode's returns are known.",
    ),
    _one(
        "q18_one_over_n",
        "D",
        "V ← V + (G − V)/N is the running mean of the N returns so far, and the first update wipes "
        "out the initial value. Done at every visit, that is every-visit MC.",
    ),
    Concept(
        "q19_weight",
        POINTS,
        Form("numbers"),
        (0.1875,),
        "An update gives the new return the weight α and multiplies all older weights by 1 − α. "
        "So the weights fall geometrically, and the last but one is α (1 − α) = 0.25 × 0.75.",
        decimals=4,
    ),
    _all(
        "q20_constant",
        5,
        "ADE",
        "A return that is k updates old has the weight α (1 − α)^k, and the initial value has "
        "(1 − α)^N. So order matters, and the past is forgotten: the estimate follows a change, "
        "but keeps moving with each new return's noise.",
    ),
    _all(
        "q21_schedules",
        6,
        "BEF",
        "Σ 1/k^p is infinite just when p ≤ 1, so 1/k^p meets both conditions just when ½ < p ≤ 1. "
        "5/(k + 10) behaves as 1/k. The squares of 0.1 and of 1/√k sum to infinity, and 1/k² has "
        "a finite sum.",
    ),
    _truths(
        "q22_extremes",
        "FTTFT",
        "With α = 0 nothing is ever learnt, in any world. With α = 1 a value becomes its latest "
        "target. Without randomness that is an exact backup, and the true values spread back from "
        "the end; with random rewards the value jumps with each sample for ever.",
    ),
    _one(
        "q23_batch_mc_fit",
        "B",
        "Batch MC stops when the errors G − V(s) sum to 0 in each state. V(s) is then the mean of "
        "the seen returns, which minimises the squared error on them.",
    ),
    _one(
        "q24_batch_td_fit",
        "E",
        "Batch TD stops when the TD errors sum to 0 in each state. Divided by N(s), that is the "
        "Bellman equation of the maximum-likelihood model. It is not the minimum of the squared "
        "TD errors, which would also move V(s′) towards V(s).",
    ),
    _truths(
        "q25_ends",
        "TFTTF",
        "n = 1 and λ = 0 both give the TD(0) target r + γ V(s′). An n that reaches the end of the "
        "episode and λ = 1 both give the MC return, in which no estimate is left.",
    ),
    _one(
        "q26_semi_gradient",
        "C",
        "The target r + γ V(s′) depends on the estimates too, but TD treats it as a constant. The "
        "update δ ∇V(s) is only part of the gradient of −½ δ²: it lacks −γ δ ∇V(s′).",
    ),
    _one(
        "q27_why_q",
        "A",
        "To act greedily on V you compare R(s, a) + γ Σ P(s′ | s, a) V(s′) over the actions, which "
        "takes the model. Q(s, a) is that quantity already, so its argmax is enough.",
    ),
    _one(
        "q28_same_value",
        "D",
        "For γ < 1 the optimality backup is a contraction, so it has one fixed point, V*. Value "
        "iteration converges to it, and a policy that no greedy step improves has a value that "
        "satisfies it. The iterates differ on the way, and tied policies may differ at the end.",
    ),
]
