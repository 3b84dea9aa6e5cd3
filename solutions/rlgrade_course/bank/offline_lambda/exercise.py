"""How `offline_lambda` is tested."""

from __future__ import annotations

from collections.abc import Iterator

from rlgrade.authoring import Exercise, extremes
from rlgrade_course.topics import parts
from rlgrade_course.topics.cases.common import episode_groups
from rlgrade_course.topics.cases.lectures import maze
from rlgrade_course.topics.cases.multistep import LAMBDA_ENDS, converging_slowly, small_steps
from rlgrade_course.topics.models.common import apply_increments, each_episode, start_from
from rlgrade_course.topics.models.multistep import Episodes, backward_view, lambda_targets
from rlgrade_course.topics.parts import Table
from rlgrade_kit import Episode
from rlgrade_reference import multistep as reference


def _forward_view(
    episode: Episode, v: list[float], gamma: float, lam: float
) -> Iterator[tuple[int, int, float]]:
    steps = list(parts.steps_used(episode))
    targets = lambda_targets(steps, v, gamma, lam)
    for t in parts.times_updated(len(steps)):
        targets = targets if parts.keeps_targets() else lambda_targets(steps, v, gamma, lam)
        yield t, steps[t].state, parts.error(targets[t], v[steps[t].state])


def model(episodes: Episodes, v0: Table, gamma: float, alpha: float, lam: float) -> list[float]:
    v, gamma = start_from(v0), parts.discount(gamma)
    traces = [0.0] * len(v)
    for episode in each_episode(episodes):
        reads = parts.batch_reads(v)
        if parts.uses_traces():
            traces = parts.traces_for_episode(traces)
            errors = backward_view(episode, traces, reads, reads, gamma, lam)
        else:
            errors = _forward_view(episode, reads, gamma, lam)
        states = [step.state for step in episode]
        apply_increments(v, reads, ((s, alpha * error) for _, s, error in errors), states, 1)
    return v


EXERCISE = Exercise(
    reference.offline_lambda,
    12,
    [*episode_groups(small_steps), LAMBDA_ENDS, *extremes(small_steps), converging_slowly(lam=0.7)],
    {"Maze": maze(1, 2, 3, alpha=0.5, lam=0.5)},
    builds_on=["lambda_returns"],
    model=model,
    styles=({}, {parts.uses_traces: lambda right: True}),
)
