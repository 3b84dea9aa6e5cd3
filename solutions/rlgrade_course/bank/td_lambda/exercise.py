"""How `td_lambda` is tested."""

from __future__ import annotations

from rlgrade.authoring import Exercise, extremes
from rlgrade_course.topics import parts
from rlgrade_course.topics.cases.common import episode_groups
from rlgrade_course.topics.cases.lectures import maze
from rlgrade_course.topics.cases.multistep import LAMBDA_ENDS, converging_slowly, small_steps
from rlgrade_course.topics.models.common import each_episode, set_value, start_from
from rlgrade_course.topics.models.multistep import Episodes, backward_view
from rlgrade_course.topics.parts import Table
from rlgrade_reference import multistep as reference


def model(episodes: Episodes, v0: Table, gamma: float, alpha: float, lam: float) -> list[float]:
    v, gamma = start_from(v0), parts.discount(gamma)
    traces = [0.0] * len(v)
    for episode in each_episode(episodes):
        traces = parts.traces_for_episode(traces)
        bootstrap, old = parts.table_for("bootstrap", v), parts.table_for("old", v)
        for t, state, error in backward_view(episode, traces, bootstrap, old, gamma, lam):
            set_value(v, state, v[state] + parts.step_size(alpha) * error, t)
    return v


EXERCISE = Exercise(
    reference.td_lambda,
    14,
    [*episode_groups(small_steps), LAMBDA_ENDS, *extremes(small_steps), converging_slowly(lam=0.7)],
    {"Maze": maze(1, 2, 3, alpha=0.5, lam=0.5)},
    model=model,
)
