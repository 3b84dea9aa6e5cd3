"""The pictures of the `planning` notebook."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from rlgrade_core.values.base import Malformed
from rlgrade_kit import plots
from rlgrade_kit.studies.running import StudentFunction, Table, call, read, study
from rlgrade_kit.worlds import Maze, bigger_maze, two_exit_maze

SWEEPS = range(1, 11)


@dataclass(frozen=True)
class Plan:
    values: Table
    actions: NDArray[np.int_]


@dataclass(frozen=True)
class Plans:
    """A plan for each number of sweeps, or for each discount."""

    plans: dict[float, Plan]
    figure: Figure


@dataclass(frozen=True)
class BiggerPlan:
    plan: Plan
    figure: Figure


@study
def sweeps(value_iteration: StudentFunction) -> Plans:
    """Value iteration on the two-exit maze, stopped after each of its first sweeps."""
    maze = two_exit_maze()
    plans: dict[float, Plan] = {
        count: _plan(maze, value_iteration, maze.gamma, count, 0.0) for count in SWEEPS
    }

    figure, panels = plots.panels(
        "Value iteration spreads the news one cell a sweep", 2, 5, 11, 5.7
    )
    for panel, (count, plan) in zip(panels, plans.items()):
        plots.maze_values(panel, maze, plan.values, f"sweep {count}")
        plots.policy_arrows(panel, maze, plan.actions)
    plots.maze_key(figure, maze, "darker: higher value", "greedy action")
    return Plans(plans, figure)


@study
def discounts(
    policy_iteration: StudentFunction, gammas: tuple[float, ...] = (0.5, 0.7, 0.9)
) -> Plans:
    """The optimal values and policy of the two-exit maze under each discount."""
    maze = two_exit_maze()
    plans = {gamma: _plan(maze, policy_iteration, gamma) for gamma in gammas}

    figure, panels = plots.panels("The discount chooses the exit", 1, len(plans), 10, 4.4)
    for panel, (gamma, plan) in zip(panels, plans.items()):
        plots.maze_values(panel, maze, plan.values, f"γ = {gamma}", font_size=12)
        plots.policy_arrows(panel, maze, plan.actions)
    plots.maze_key(figure, maze, "darker: higher value", "best action")
    return Plans(plans, figure)


@study
def bigger_plan(policy_iteration: StudentFunction) -> BiggerPlan:
    """The optimal values and policy of the bigger maze."""
    maze = bigger_maze()
    plan = _plan(maze, policy_iteration, maze.gamma)

    figure, [panel] = plots.panels("The optimal policy in the bigger maze", 1, 1, 7, 7.9)
    plots.maze_values(panel, maze, plan.values, f"γ = {maze.gamma}")
    plots.policy_arrows(panel, maze, plan.actions)
    plots.maze_key(figure, maze, "darker: higher value", "best action")
    return BiggerPlan(plan, figure)


def _plan(maze: Maze, planner: StudentFunction, *settings: float) -> Plan:
    answer = call(planner, maze.P, maze.R, *settings)
    if not isinstance(answer, Collection) or len(answer) != 2:
        raise Malformed(f"Check {planner.__name__} first: it should return (V, actions).")
    values, actions = (read(planner, part, (maze.n_states,)) for part in answer)
    return Plan(values, actions.astype(int))
