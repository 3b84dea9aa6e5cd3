"""The true values of a world, which estimates are measured against.

A time limit cuts episodes short without ending the task, so it changes visits but not values.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from rlgrade_reference.planning import (
    SMALLEST_GAIN,
    action_values,
    markov_reward_process,
    policy_iteration,
    solve_policy,
)
from rlgrade_reference.tables import Actions, Table, as_table

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from rlgrade_kit.worlds import World


def state_values(world: World, policy: ArrayLike | None = None) -> Table:
    """V^π, by default of the world's own policy."""
    return solve_policy(world.P, world.R, world.policy if policy is None else policy, world.gamma)


def optimal(world: World) -> tuple[Table, Actions]:
    """V*, and for each state the lowest of its best actions."""
    P, R = world.P, world.R
    v, _ = policy_iteration(P, R, world.gamma)
    q = action_values(P, R, v, world.gamma)
    is_best = q >= q.max(axis=1, keepdims=True) - SMALLEST_GAIN
    return v, is_best.argmax(axis=1)


def visit_weights(world: World, policy: ArrayLike | None = None) -> Table:
    """Expected visits to each state in one episode (Sutton and Barto, 2nd edition, 9.2)."""
    policy = world.policy if policy is None else policy
    transitions, _ = markov_reward_process(world.P, world.R, policy)
    occupancy = as_table(world.start)
    if world.time_limit is None:
        return as_table(np.linalg.solve(np.eye(world.n_states) - transitions.T, occupancy))
    visits: Table = np.zeros(world.n_states)
    for _ in range(world.time_limit):
        visits += occupancy
        occupancy = occupancy @ transitions
    return visits
