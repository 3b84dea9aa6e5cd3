"""Parts and mistakes: evaluating and improving a policy."""

from __future__ import annotations

from collections.abc import Sequence

from rlgrade.authoring import Mistake, part
from rlgrade_course.topics.multistep.action_values import instead_of

# Parts


@part
def is_stable(has_changed: Sequence[bool]) -> bool:
    """Whether policy iteration is over, given which states' actions an improvement changes."""
    return not any(has_changed)


@part
def evaluates_policy() -> bool:
    """Whether evaluation follows the policy, and not the best action."""
    return True


@part
def shares_ties() -> bool:
    """Whether an improved policy gives all of a state's best actions the same chance."""
    return False


@part
def improvements() -> tuple[int | None, bool]:
    """The most improvements that are made, if any, and whether the last is evaluated."""
    return None, True


# Mistakes


MISTAKES = [
    Mistake(
        "max-for-expectation",
        "takes the best action's value, not the average under the policy.",
        {evaluates_policy: lambda right: False},
        instead_of("expected", "best"),
        severity="method",
    ),
    Mistake(
        "one-improvement",
        "improves the policy only once; it should go on until no action changes.",
        {improvements: lambda right: (1, True)},
        {improvements: lambda right: (1, False)},
        rare=[{improvements: lambda right: (1, True), shares_ties: lambda right: True}],
    ),
    Mistake(
        "stops-before-stable",
        "stops while some action still changes; it should go on until none does.",
        severity="slip",
        rare=[
            {is_stable: lambda right, has_changed: right(has_changed[-1:])},
            {is_stable: lambda right, has_changed: not all(has_changed)},
        ],
    ),
]
