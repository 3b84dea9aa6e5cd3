"""Parts and mistakes: which next value is in a learner's target."""

from __future__ import annotations

from collections.abc import Sequence

from rlgrade.authoring import Mistake, part
from rlgrade_course.topics.multistep.action_values import instead_of
from rlgrade_course.topics.planning.value_iteration import best_value, swept_value

# Parts


@part
def expectation_weights(chances: Sequence[float]) -> Sequence[float]:
    """The weights of the next actions in Expected SARSA's target."""
    return chances


# Mistakes


MISTAKES = [
    Mistake(
        "taken-action-for-max",
        "bootstraps from the action that it takes next, as SARSA does, not from the best action.",
        instead_of("best", "taken"),
        severity="method",
    ),
    Mistake(
        "taken-action-for-expectation",
        "bootstraps from the action that it takes next, not from the average under its policy.",
        instead_of("expected", "taken"),
        severity="method",
    ),
    Mistake(
        "target-explores",
        "draws an epsilon-greedy action just for its target, which should not explore.",
        rare=[instead_of("best", "drawn")],
    ),
    Mistake(
        "argmax-for-max",
        "uses the number of the best action in place of its value.",
        {best_value: lambda right, row: list(row).index(max(row))},
        rare=[{swept_value: lambda right, q, old: float(list(q).index(max(q)))}],
    ),
    Mistake(
        "mean-for-expectation",
        "weights the next actions evenly, not by their chances under the epsilon-greedy policy.",
        {expectation_weights: lambda right, chances: [1 / len(chances)] * len(chances)},
    ),
]
