"""Where more than one answer is right."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from rlgrade.authoring import Either

TIE = 1e-5
# Below this, neighbouring sweeps are within the tolerance of any comparison anyway.
_FINE_TOL = 1e-6


def best_actions(q: Any, error: float = 0.0) -> np.ndarray[Any, Any]:
    """For each state and action, whether it is among the best, by values with this `error`."""
    table = np.asarray(q, dtype=float)
    return np.asarray(table >= table.max(axis=1, keepdims=True) - TIE - error)


def either_neighbouring_sweep(values: Callable[..., Any]) -> Callable[..., Either]:
    """The answers of `values` if it checks `tol` before or after applying a sweep; both are right.

    `values` is a function whose last two parameters are `max_sweeps` and `tol`, and which keeps a
    `history` as `sweep_until` does.
    """

    def answers(*arguments: Any) -> Either:
        *rest, max_sweeps, tol = arguments
        history: list[Any] = []
        last = values(*arguments, history=history)
        before = history[-2] if len(history) > 1 else np.zeros_like(last)
        if tol < _FINE_TOL or np.abs(last - before).max() >= tol:
            return Either([last])
        return Either([last, before, values(*rest, min(len(history) + 1, max_sweeps), 0.0)])

    return answers
