"""How `batch_td` is tested."""

from __future__ import annotations

from functools import partial

from rlgrade.authoring import Either
from rlgrade_course.topics import parts
from rlgrade_course.topics.cases.prediction import batch_exercise
from rlgrade_course.topics.models.common import swept, td_target, transitions_of
from rlgrade_course.topics.models.prediction import Episodes, batch_sweep
from rlgrade_reference import prediction as reference


def model(
    episodes: Episodes, n_states: int, gamma: float, alpha: float, max_sweeps: int, tol: float
) -> Either:
    gamma = parts.discount(gamma)
    targets = [
        (step.state, partial(td_target, step, following, gamma))
        for episode in parts.episodes_used(episodes)
        for _, step, following in transitions_of(episode)
    ]
    return swept(lambda v: batch_sweep(targets, len(episodes), alpha, v), n_states, max_sweeps, tol)


EXERCISE = batch_exercise(reference.batch_td, 9, 0.3, model=model)
