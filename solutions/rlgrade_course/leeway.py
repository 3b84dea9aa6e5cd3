"""Where more than one answer is right."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable
from typing import Any

import numpy as np

from rlgrade.authoring import Either

TIE = 1e-5
# Below this, neighbouring sweeps are within the tolerance of any comparison anyway.
_FINE_TOL = 1e-6


def best_actions(q: Any) -> np.ndarray[Any, Any]:
    """For each state and action, whether it is among the best."""
    table = np.asarray(q, dtype=float)
    return np.asarray(table >= table.max(axis=1, keepdims=True) - TIE)


def either_neighbouring_sweep(values: Callable[..., Any]) -> Callable[..., Either]:
    """Checking `tol` before or after applying a sweep costs nothing.

    `values` is a function whose last two parameters are `max_sweeps` and `tol`.
    """

    def answers(*arguments: Any) -> Either:
        *rest, max_sweeps, tol = arguments
        if tol < _FINE_TOL:
            return Either([values(*arguments)])
        unlimited = values(*rest, max_sweeps + 1, tol)
        last = bisect_left(
            range(max_sweeps + 1),
            True,
            key=lambda k: np.array_equal(values(*rest, k, tol), unlimited),
        )
        sweeps = [last, last - 1, last + 1] if last <= max_sweeps else [max_sweeps]
        return Either(values(*rest, k, 0.0) for k in sweeps if 0 <= k <= max_sweeps)

    return answers
