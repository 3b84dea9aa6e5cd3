"""Parts and mistakes: estimating Q in place of V."""

from __future__ import annotations

from rlgrade.authoring import Change, Mistake, part
from rlgrade_course.topics.prediction.visits import visit_key

# Parts


@part
def bootstrap_value(table: list[float], index: int, same_state: range) -> float:
    """The action value at `index`. `same_state` holds the indices of that state's actions."""
    return table[index]


@part
def valued_action(rule: str) -> str:
    """Which value of the next state is in the target: "taken", "best" or "expected".

    Only a mistake gives "drawn": the value of an action that is drawn and then not taken.
    """
    return rule


def instead_of(rule: str, other: str) -> Change:
    """The change that values the next state by the `other` rule where `rule` is asked for."""
    return {valued_action: lambda right, asked: other if asked == rule else right(asked)}


# Mistakes


MISTAKES = [
    Mistake(
        "first-visit-by-state",
        "judges a first visit by the state alone, not by the (state, action) pair.",
        {visit_key: lambda right, step, by_pair: step.state},
        severity_in={"mc_control": "slip"},
    ),
    Mistake(
        "max-for-taken-action",
        "bootstraps from the best action, not from the action that was really taken.",
        {bootstrap_value: lambda right, table, index, row: max(table[each] for each in row)},
        instead_of("taken", "best"),
        severity="method",
    ),
]
