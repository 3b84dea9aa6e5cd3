"""Parts and mistakes: the sum over next states in a backup."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from rlgrade.authoring import Change, Mistake, part
from rlgrade_course.topics.planning.value_iteration import greedy_terms, swept_value
from rlgrade_course.topics.prediction.fitted_models import action_weights, planned_with
from rlgrade_course.topics.prediction.returns import backup
from rlgrade_course.topics.prediction.tables import Table
from rlgrade_course.topics.severities import (
    WITHOUT_A_BOOTSTRAP,
)

# Parts


@part
def action_row(q: list[float]) -> list[float]:
    """A state's action values, from the backup of each action."""
    return q


@part
def new_value(backed_up: float, old: float) -> float:
    """What a sweep stores for a state."""
    return backed_up


# Mistakes

_NO_CHANCE = 1e-12


def _outcomes(P: Table) -> Table:
    """The chances as Gym's tables list them, with termination as one more outcome, the last."""
    rest = 1 - P.sum(axis=-1, keepdims=True)
    return np.concatenate([P, np.where(rest > _NO_CHANCE, rest, 0.0)], axis=-1)


def _first(chances: Table) -> Any:
    return (chances > 0).argmax(axis=-1)


def _last(chances: Table) -> Any:
    return chances.shape[-1] - 1 - _first(chances[..., ::-1])


def _last_state(chances: Table) -> Any:
    """The last next state of each pair, or termination where no state may follow."""
    return np.where(chances[..., :-1].any(axis=-1), _last(chances[..., :-1]), _last(chances))


def _one_outcome(pick: Callable[[Table], Any], weighted: str) -> Change:
    """The change that keeps only the outcome that `pick` picks for each pair.

    That outcome's chance weights the next "value", the "whole" backup, or "nothing".
    """

    def model(right: Callable[..., Any], P: Table, R: Table) -> Any:
        chances = _outcomes(P)
        kept = np.eye(chances.shape[-1])[pick(chances)]
        if weighted != "nothing":
            kept = kept * chances
        return right(kept[..., :-1], R * kept.sum(axis=-1) if weighted == "whole" else R)

    return {planned_with: model}


def _by_first_outcome(right: Callable[..., Any], P: Table, R: Table, gamma: float) -> Any:
    return right(P * (np.cumsum(P > 0, axis=-1) == 1), R, gamma)


def _n_outcomes(P: Table) -> Any:
    return np.count_nonzero(_outcomes(P), axis=-1)


def _running_totals(right: Callable[[list[float]], list[float]], q: list[float]) -> list[float]:
    return list(itertools.accumulate(right(q)))


def _weights_of_running_totals(right: Callable[..., Any], row: Sequence[float]) -> list[float]:
    """The actions' weights if each backup is also in the total of every later action."""
    return list(itertools.accumulate(right(row)[::-1]))[::-1]


MISTAKES = [
    Mistake(
        "sum-not-reset",
        "adds a backup onto a sum that still holds the last action's or the last sweep's.",
        rare=[
            {action_row: _running_totals, action_weights: _weights_of_running_totals},
            {swept_value: lambda right, q, old: right(list(itertools.accumulate(q)), old)},
            {new_value: lambda right, backed_up, old: old + right(backed_up, old)},
        ],
    ),
    Mistake(
        "one-successor",
        "counts only one of the states that may follow, not each by its chance.",
        _one_outcome(_first, "value"),
        _one_outcome(_first, "nothing"),
        _one_outcome(_last, "whole"),
        only_in_code=True,
        rare=[
            _one_outcome(_first, "whole"),
            _one_outcome(_last, "value"),
            _one_outcome(_last, "nothing"),
            _one_outcome(_last_state, "value"),
            _one_outcome(_last_state, "nothing"),
            _one_outcome(lambda chances: chances[..., :-1].argmax(axis=-1), "nothing"),
            {greedy_terms: _by_first_outcome},
        ],
    ),
    Mistake(
        "successors-unweighted",
        "does not weight the values of the states that may follow by their chances.",
        rare=[
            {planned_with: lambda right, P, R: right(np.sign(P), R)},
            {planned_with: lambda right, P, R: right(np.sign(P), R * _n_outcomes(P))},
            {planned_with: lambda right, P, R: right(np.sign(P) / _n_outcomes(P)[..., None], R)},
        ],
    ),
    Mistake(
        "reward-per-successor",
        "adds the reward once for each next state; it counts once in all.",
        {planned_with: lambda right, P, R: right(P, R * _n_outcomes(P))},
        only_in_code=True,
        rare=[{planned_with: lambda right, P, R: right(P, R * len(P))}],
    ),
    Mistake(
        "terminal-reward-lost",
        "loses the reward of a step that terminates; only the value after that step is 0.",
        {
            planned_with: lambda right, P, R: right(P, R * P.sum(axis=-1)),
            backup: lambda right, r, gamma, after: right(0.0 if after is None else r, gamma, after),
        },
        severity_in=WITHOUT_A_BOOTSTRAP,
        only_in_code=True,
    ),
]
