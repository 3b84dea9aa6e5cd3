"""Mistakes in planning, and in when to use a fitted model."""

from rlgrade.authoring import Mistake
from rlgrade_course.topics import parts as p

MISTAKES = (
    Mistake(
        "in-place-sweep",
        "changes V in the middle of a sweep; every new value should come from the previous V.",
        {p.backup_reads: lambda right, live: live},
        # `V = new_V` joins the two tables, so only the first sweep, from zeros, is synchronous.
        {p.backup_reads: lambda right, live: live if any(live) else right(live)},
    ),
    Mistake(
        "max-for-expectation",
        "takes the best action's value, not the average under the policy.",
        {p.evaluates_policy: lambda right: False},
        p.instead_of("expected", "best"),
    ),
    Mistake(
        "one-improvement",
        "improves the policy only once; it should go on until no action changes.",
        {p.improvements: lambda right: (1, True)},
        {p.improvements: lambda right: (1, False)},
    ),
    Mistake(
        "returns-for-model",
        "averages the seen returns, as Monte Carlo does, where it should solve the fitted model.",
        {p.averages_returns: lambda right, _: True},
    ),
    Mistake(
        "model-for-returns",
        "solves the fitted model, as batch TD does, where it should average the seen returns.",
        {p.averages_returns: lambda right, _: False},
    ),
)
