"""The stopping rule that batch updating and dynamic programming share."""

from collections.abc import Callable

import numpy as np

from rlgrade_reference.tables import Table


def sweep_until(
    sweep: Callable[[Table], Table],
    n_states: int,
    max_sweeps: int,
    tol: float,
    history: list[Table] | None = None,
) -> Table:
    """From zeros, replace V by `sweep(V)` at most `max_sweeps` times.

    Stops early after applying a sweep whose largest change is below `tol`. Each sweep's V is
    appended to `history`.
    """
    v: Table = np.zeros(n_states)
    for _ in range(max_sweeps):
        previous, v = v, sweep(v)
        if history is not None:
            history.append(v)
        if tol > 0 and np.abs(v - previous).max() < tol:
            break
    return v
