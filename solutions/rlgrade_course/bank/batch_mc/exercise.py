"""How `batch_mc` is tested."""

from __future__ import annotations

from rlgrade.authoring import Either
from rlgrade_course.topics import parts
from rlgrade_course.topics.cases.prediction import FORWARDS_OR_BACKWARDS, batch_exercise
from rlgrade_course.topics.models.common import swept, visit_returns
from rlgrade_course.topics.models.prediction import Episodes, batch_sweep
from rlgrade_reference import prediction as reference


def model(
    episodes: Episodes, n_states: int, gamma: float, alpha: float, max_sweeps: int, tol: float
) -> Either:
    targets = [
        (visits[i][1].state, lambda _, g=visits[i][2]: g)
        for visits in visit_returns(
            parts.episodes_used(episodes), parts.discount(gamma), first_visit=False
        )
        for i in parts.mc_order(range(len(visits)))
    ]
    return swept(lambda v: batch_sweep(targets, len(episodes), alpha, v), n_states, max_sweeps, tol)


EXERCISE = batch_exercise(
    reference.batch_mc,
    8,
    0,
    model=model,
    builds_on=["discounted_returns"],
    styles=FORWARDS_OR_BACKWARDS,
)
