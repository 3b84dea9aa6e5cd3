"""The catalogue. One idea has one id, in whichever function it shows.

Each change is given the right part first, and then that part's arguments.
"""

from rlgrade.authoring import Mistake
from rlgrade_course.mistakes import monte_carlo, multistep, temporal

CATALOGUE = (*monte_carlo.MISTAKES, *temporal.MISTAKES, *multistep.MISTAKES)

# The audit demands that every mistake of an assignment shows in one of its functions.
_IN_PLANNING_ALONE = ("in-place-sweep", "max-for-expectation", "one-improvement")
_OF_MODELS_AND_SWEEPS = (
    *("single-sweep", "signed-change", "termination-renormalised", "transition-transposed"),
    *("actions-weighted-evenly", "greedy-not-sampled"),
)
_OF_ANY_BACKUP = (
    *("gamma-ignored", "discount-off-by-one", "gamma-added"),
    *("integer-array", "terminal-bootstrap"),
)
_IN_PREDICTION_ALONE = (
    *("first-visit-for-every", "counts-reset", "global-count", "truncation-as-terminal"),
    *("reward-not-mean", "policy-ignored", "reseeded-each-call", "last-episode-never-drawn"),
)
_PLANNING = (*_IN_PLANNING_ALONE, *_OF_MODELS_AND_SWEEPS, *_OF_ANY_BACKUP)
_NOT_MULTISTEP = (*_IN_PLANNING_ALONE, *_OF_MODELS_AND_SWEEPS, *_IN_PREDICTION_ALONE)

PREDICTION: list[Mistake] = [*monte_carlo.MISTAKES, *temporal.MISTAKES]
PLANNING = [mistake for mistake in CATALOGUE if mistake.id in _PLANNING]
MULTISTEP = [mistake for mistake in CATALOGUE if mistake.id not in _NOT_MULTISTEP]
