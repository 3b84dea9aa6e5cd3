"""Parts and mistakes: step sizes, errors and the order of updates."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from rlgrade.authoring import Change, Mistake, part

# Parts


@part
def is_constant(alpha: float | None) -> bool:
    """Whether the step size is alpha, and not 1/N."""
    return alpha is not None


@part
def step_size(alpha: float) -> float:
    """The step size that an update uses."""
    return alpha


@part
def final_step_size(alpha: float) -> float:
    """The step size of a table's update on a step that terminates."""
    return alpha


@part
def subtracted(old: float, gamma: float, has_ended: bool) -> float:
    """The value that a one-step TD error subtracts from its target."""
    return old


@part
def subtracted_in(table: int, old: float, gamma: float, has_ended: bool) -> float:
    """The old value in the update of one of two tables, each of which has its own line of code."""
    return old


@part
def reads_old_value_afresh() -> bool:
    """Whether the old value is read anew, and not kept from the previous step's target."""
    return True


@part
def error(target: float, old: float) -> float:
    """The error that a value is moved by."""
    return target - old


@part
def mc_order(times: Sequence[int]) -> Sequence[int]:
    """The order of Monte Carlo's updates in an episode. Backwards is right too."""
    return times


@part
def td_order(times: Sequence[int]) -> Sequence[int]:
    """The order of TD's updates in an episode."""
    return times


@part
def table_for(use: str, live: list[float]) -> list[float]:
    """The table from which online updates read their "bootstrap" or their "old" values."""
    return live


@part
def n_step_times(times: Sequence[int], n: int, length: int) -> Sequence[int]:
    """The times that an n-step method updates, in order."""
    return times


# Mistakes


def _tail_backwards(fewer: int) -> Change:
    """The change that updates the last n − `fewer` steps backwards."""

    def times(right: Callable[..., Any], used: Sequence[int], n: int, end: int) -> list[int]:
        return sorted(right(used, n, end), key=lambda t: t if t < end - n + fewer else 2 * end - t)

    return {n_step_times: times}


def _old_value_discounted_in(faulty_table: int, even_at_the_end: bool) -> Change:
    def subtracted(_: Any, table: int, old: float, gamma: float, has_ended: bool) -> float:
        is_discounted = table == faulty_table and (even_at_the_end or not has_ended)
        return gamma * old if is_discounted else old

    return {subtracted_in: subtracted}


MISTAKES = [
    Mistake(
        "alpha-zero-as-none",
        "takes alpha = 0 to mean the step size 1/N; only None does.",
        severity="slip",
        rare=[{is_constant: lambda right, alpha: bool(alpha)}],
    ),
    Mistake(
        "alpha-ignored",
        "does not step by the alpha that it is given.",
        rare=[{is_constant: lambda right, alpha: False}, {step_size: lambda right, alpha: 1.0}],
        ignores=["alpha"],
    ),
    Mistake(
        "old-value-not-subtracted",
        "uses the target alone, where the error is target − old value.",
        {error: lambda right, target, old: target},
    ),
    Mistake(
        "old-value-discounted",
        "multiplies the old value by gamma too; only the next value is. Is a bracket misplaced?",
        rare=[
            {subtracted: lambda right, old, gamma, has_ended: right(gamma * old, gamma, has_ended)},
            {
                subtracted: lambda right, old, gamma, has_ended: right(
                    old if has_ended else gamma * old, gamma, has_ended
                )
            },
            *(
                _old_value_discounted_in(table, even_at_the_end)
                for table in (0, 1)
                for even_at_the_end in (True, False)
            ),
        ],
    ),
    Mistake(
        "old-value-stale",
        "subtracts a value that it worked out before the last update, which may have changed it.",
        severity="slip",
        rare=[{reads_old_value_afresh: lambda right: False}],
    ),
    Mistake(
        "error-reversed",
        "moves each value away from its target; the error is target − old value, and is added.",
        severity="slip",
        rare=[{error: lambda right, target, old: -1 * right(target, old)}],
    ),
    Mistake(
        "td-backwards",
        "walks an episode, or its end, backwards; TD updates in the order of the steps.",
        {td_order: lambda right, times: right(times)[::-1]},
        rare=[_tail_backwards(0), _tail_backwards(1)],
    ),
    Mistake(
        "td-frozen-values",
        "reads values from the episode's start; each update should see the earlier ones.",
        {table_for: lambda right, use, live: live.copy()},
        {table_for: lambda right, use, live: live.copy() if use == "bootstrap" else live},
    ),
]
