"""Parts and mistakes: what tables start with and store."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import reduce
from typing import Any

import numpy as np

from rlgrade.authoring import Change, Mistake, part
from rlgrade_course.topics.prediction.returns import backup, stored_whole, whole

# Parts

Table = np.ndarray[Any, Any]


@part
def total(values: Sequence[float]) -> float:
    """The sum of some returns or increments."""
    return sum(values)


def _as_it_is(value: float) -> float:
    return value


# One part for each table: a mistake is then tried only on the functions that have that table.
unvisited = {table: part(lambda: 0.0) for table in ("V", "P", "R", "policy", "action")}


stored = {table: part(_as_it_is) for table in ("V", "G", "e", "P", "R")}


@part
def initial(table: Table) -> list[float]:
    """The values that learning starts from, as one flat list."""
    flat: list[float] = table.ravel().tolist()
    return flat


@part
def mean_reward(rewards: Sequence[float]) -> float:
    """A pair's entry in R, from the rewards that it has paid."""
    return sum(rewards) / len(rewards) if rewards else unvisited["R"]()


@part
def compared(q: Table) -> Table:
    """The table in which each state's greedy action has the largest entry."""
    return q


# Mistakes


def _whole_in(*tables: str) -> Change:
    return {stored[table]: stored_whole for table in tables}


def _whole_total(_: Any, values: Sequence[float]) -> float:
    return reduce(lambda total, value: whole(total + value), values, 0.0)


def _nan_in(*tables: str) -> Change:
    return {unvisited[table]: _nan for table in tables}


def _nan(_: Any) -> float:
    return math.nan


MISTAKES = [
    Mistake(
        "unvisited-nan",
        "divides 0 by 0 for what was never visited; that should stay 0.",
        _nan_in("V", "P", "R", "policy", "action"),
        _nan_in("action"),
        _nan_in("P"),
        _nan_in("R"),
        _nan_in("policy"),
        dict.fromkeys(unvisited.values(), lambda right: 0 / 0),
        severity="slip",
        only_in_code=True,
    ),
    Mistake(
        "integer-array",
        "keeps values as integers, which cuts off their fractions. Is an array's dtype int?",
        _whole_in("V", "e"),
        _whole_in("G"),
        _whole_in("e"),
        _whole_in("P", "R"),
        _whole_in("P"),
        _whole_in("R"),
        {
            total: _whole_total,
            mean_reward: lambda right, rs: _whole_total(0, rs) / max(len(rs), 1),
        },
        {total: _whole_total, **_whole_in("V")},
        {backup: lambda right, *arguments: whole(right(*arguments))},
        severity="slip",
        only_in_code=True,
        rare=[{compared: lambda right, q: np.trunc(right(q))}],
    ),
    Mistake(
        "v0-ignored",
        "starts from zeros, not from the initial values that it is given.",
        {initial: lambda right, table: right(0 * table)},
        severity="slip",
    ),
]
