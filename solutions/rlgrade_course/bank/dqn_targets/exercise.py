"""How `dqn_targets` is tested."""

from __future__ import annotations

from functools import partial
from random import Random
from typing import Any

import numpy as np

from rlgrade.authoring import (
    ROUND_REWARDS,
    Arguments,
    Draw,
    Exercise,
    Group,
    Output,
    Table,
    amounts,
    distinct,
    extreme,
    magnitudes,
    shown,
)
from rlgrade_course.topics import parts
from rlgrade_reference import approximation as reference


def model(
    rewards: Any, terminated: Any, next_online: Any, next_target: Any, gamma: float, double: bool
) -> list[float]:
    gamma, targets = parts.discount(gamma), []
    for i, (online, frozen) in enumerate(zip(next_online.tolist(), next_target.tolist())):
        picker, judge = parts.picker_and_judge(
            online if parts.dqn_picker(double) else frozen, frozen
        )
        value = parts.best_value(judge) if picker is judge else judge[picker.index(max(picker))]
        has_ended = terminated[i] and parts.end_marker(i) is None
        target = parts.backup(float(rewards[i]), gamma, None if has_ended else value)
        targets.append(shown("targets", i, parts.stored["V"](target)))
    return targets


def _batch(
    size: int,
    double: bool,
    ends: float = 0.0,
    actions: int = 3,
    rewards_between: tuple[float, float] = (-3, 3),
    **fixed: Any,
) -> Draw:
    """`ends` is the share of steps that terminate. The networks differ on the first best action."""

    def draw(rng: Random) -> Arguments:
        online, frozen = (
            np.array([distinct(rng, actions, *rewards_between) for _ in range(size)]) for _ in "12"
        )
        online[0] = np.roll(online[0], 1 + frozen[0].argmax() - online[0].argmax())
        ended = rng.sample(range(size), round(ends * size))
        return {
            "rewards": np.array(amounts(rng, size, *rewards_between)),
            "terminated": np.isin(range(size), ended),
            "next_online": online,
            "next_target": frozen,
            "gamma": rng.choice([0.6, 0.8, 0.9]),
            "double": double,
            **fixed,
        }

    return draw


def _both(size: int, **features: Any) -> list[Draw]:
    return [_batch(size, double, **features) for double in (False, True)]


def _has_no_ties(given: Arguments) -> bool:
    return all(
        len(set(row)) == len(row) for n in ("next_online", "next_target") for row in given[n]
    )


EXERCISE = Exercise(
    reference.dqn_targets,
    14,
    [
        Group("the target network picks", [_batch(1, False), _batch(4, False)]),
        Group("the online network picks", [_batch(1, True), _batch(4, True)]),
        Group("termination", [*_both(1, ends=1), *_both(4, ends=0.5)], 4, 4),
        Group("as many steps as actions", _both(2, actions=2), 2, 2, 0.5),
        Group("values below 0", _both(2, rewards_between=(-3, -1)), 2, 2, 0.5),
        Group("gamma = 0 or 1", [_batch(2, True, gamma=g) for g in (0.0, 1.0)], 2, 2, 0.25),
        extreme("a large batch", *_both(110, ends=0.2, gamma=0.99)),
        extreme(
            "narrow leads", _batch(1, True, next_online=np.array([[1.1, 1.3, 1.2]])), unit=1e-6
        ),
        extreme("round rewards", *_both(len(ROUND_REWARDS), rewards=np.array(ROUND_REWARDS))),
        *magnitudes(partial(_batch, 3, False), partial(_batch, 3, True)),
    ],
    {
        "Two steps, double" if double else "Two steps": {
            "rewards": np.array([1.0, 1.0]),
            "terminated": np.array([False, True]),
            "next_online": np.array([[9.0, 0.0]] * 2),
            "next_target": np.array([[2.0, 4.0]] * 2),
            "gamma": 0.5,
            "double": double,
        }
        for double in (False, True)
    },
    outputs=[Output("targets", "list")],
    model=model,
    valid=_has_no_ties,
    types={"next_online": Table("BA"), "next_target": Table("BA")},
)
