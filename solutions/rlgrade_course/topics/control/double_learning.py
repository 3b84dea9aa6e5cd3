"""Parts and mistakes: learning with two sets of values."""

from __future__ import annotations

from typing import Any

from rlgrade.authoring import Mistake, part

# Parts


@part
def picker_and_judge(picker: Any, judge: Any) -> tuple[Any, Any]:
    """The values that pick the next action, and those that say what it is worth."""
    return picker, judge


@part
def coin(rng: Any, n_done: int) -> int:
    """Which of two tables is updated, after so many steps."""
    return int(rng.integers(2))


@part
def second_table(first: Any) -> Any:
    """Double Q-learning's second table, given the first."""
    return first.copy()


# Mistakes


MISTAKES = [
    Mistake(
        "same-table-judges",
        "lets the same values both pick the next action and say what it is worth.",
        {picker_and_judge: lambda right, picker, judge: right(picker, picker)},
        {picker_and_judge: lambda right, picker, judge: right(judge, judge)},
    ),
    Mistake(
        "picker-and-judge-swapped",
        "has the roles the wrong way round: the values that should pick the next action judge it.",
        {picker_and_judge: lambda right, picker, judge: right(judge, picker)},
        severity="slip",
    ),
    Mistake(
        "no-coin",
        "updates the tables in turn, or only one; a fair coin picks anew at each step.",
        *({coin: lambda right, rng, n, first=first: (first + n) % 2} for first in (0, 1)),
        *({coin: lambda right, rng, n, only=only: only} for only in (0, 1)),
    ),
    Mistake(
        "tables-shared",
        "keeps one table under two names; each needs a copy of q0 of its own.",
        {second_table: lambda right, first: first},
    ),
]
