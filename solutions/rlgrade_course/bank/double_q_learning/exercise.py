"""How `double_q_learning` is tested."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import replace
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
    Rng,
    amounts,
    best_in,
    distinct,
    episodes,
    extreme,
    magnitudes,
    numbered,
    shown,
    unseen,
)
from rlgrade_course.topics import parts
from rlgrade_course.topics.models.common import start_from, td_error, transitions_of
from rlgrade_course.topics.parts import Table
from rlgrade_kit import Episode, Step
from rlgrade_reference import control as reference

# So few calls that no count is tested: each result need only be possible.
FEW = 4


def model(
    episodes: Sequence[Episode], q0: Table, gamma: float, alpha: float, rng: Any
) -> list[Any]:
    rng, gamma, width = parts.generator(rng), parts.discount(gamma), q0.shape[1]
    tables = [first := start_from(q0), parts.second_table(first)]

    def updated(which: int, step: Step, following: int | None) -> float:
        value = None
        if following is not None:
            rows = [tables[i][following * width :][:width] for i in (which, 1 - which)]
            picker, judge = parts.picker_and_judge(*rows)
            best = [[float(a == b) for a in range(width)] for b in best_in(picker)]
            value = judge[unseen(rng, *best)]
        old: float = tables[which][step.state * width + step.action]
        target, has_ended = parts.backup(step.reward, gamma, value), following is None
        subtracted = parts.subtracted_in(which, old, gamma, has_ended)
        error = td_error(target, subtracted, gamma, has_ended)
        return old + parts.step_size(alpha) * error

    turns = itertools.count()
    for episode in numbered("episode", parts.episodes_used(episodes)):
        moves = transitions_of(episode)
        for t, step, following in (moves[i] for i in parts.td_order(range(len(moves)))):
            index, n_done = step.state * width + step.action, next(turns)
            # A coin that changes nothing is not tossed, so that a long case has few paths.
            if step.reward or any(updated(i, step, following) != tables[i][index] for i in (0, 1)):
                which = parts.coin(rng, n_done)
                value = parts.stored["V"](updated(which, step, following))
                tables[which][index] = shown(f"Q{which + 1}", step[:2], value, t)
    return [np.reshape(each, q0.shape) for each in tables]


def _overtaking(rewards_between: tuple[float, float] = (-3, 3), **fixed: Any) -> Draw:
    """The first step changes one table's best action. The second bootstraps from there."""

    def draw(rng: Random) -> Arguments:
        q0 = np.array([distinct(rng, 2, *rewards_between) for _ in range(2)])
        first, second = rng.sample(range(2), 2)
        low, high = np.sort(q0[second])
        lift = Step(second, int(q0[second].argmin()), float(round(2 * high - low + 0.7, 1)), None)
        onwards = Step(first, rng.randrange(2), amounts(rng, 1, *rewards_between)[0], second)
        usual = {"gamma": rng.choice([0.6, 0.9]), "alpha": 0.7, "rng": Rng()}
        return {"episodes": [[lift], [onwards]], "q0": q0, **usual, **fixed}

    return draw


def _late(is_one_episode: bool) -> Draw:
    """What matters comes after 130 steps that change nothing."""

    def draw(rng: Random) -> Arguments:
        drawn = _overtaking(alpha=0.004, gamma=0.99)(rng)
        idle, (*_, last) = Step(2, 0, 0.0, 2), drawn["episodes"]
        long = [
            [*[idle] * 130, idle._replace(action=1, reward=1.5, next_state=last[0].state), *last]
        ]
        many = [[idle._replace(next_state=None)]] * 130 + drawn["episodes"]
        q0 = np.vstack([drawn["q0"], [0.0, -1.0]])
        return {**drawn, "q0": q0, "episodes": long if is_one_episode else many}

    return draw


def _paying(reward: float) -> Draw:
    """The first of two steps pays this reward, and goes on."""

    def draw(rng: Random) -> Arguments:
        drawn = _short((1, 1), (2, 2), revisits=False)(rng)
        first, second = drawn["episode"]
        return {**drawn, "episodes": [[first._replace(reward=reward), second]]}

    return draw


_short = partial(episodes, visited=(2, 2), actions=(2, 2), rng=Rng())

EXERCISE = Exercise(
    reference.double_q_learning,
    12,
    [
        Group("a fair coin", _short((1, 1), (1, 1)), 1, 1, 1, 600),
        Group("one table picks, the other judges", _overtaking(), 2, 1, 2, 80),
        Group("a coin for each step", _short((1, 1), (2, 2), revisits=False), 1, 1, 1, 100),
        Group("revisits", _short((1, 2), (2, 2)), 3, 0, 1, FEW),
        Group("six steps", _short((1, 1), (6, 6)), 1, 1, 0.5, FEW),
        Group("cut-short episodes", _short((2, 2), (1, 2), cut_short=0.5), 3, 0, 1, FEW),
        Group("gamma = 0 or 1", [_overtaking(gamma=g) for g in (0.0, 1.0)], 2, 1, 0.5, FEW),
        extreme("long runs", _late(True), _late(False), repeats=FEW),
        extreme("round rewards", *map(_paying, ROUND_REWARDS), public=2, repeats=FEW),
        *(replace(each, repeats=FEW) for each in magnitudes(_overtaking)),
    ],
    {
        "One step": {
            "episodes": [[Step(0, 0, 1.0, 1)]],
            "q0": np.array([[0.0, -1.0], [2.0, 4.0]]),
            "gamma": 0.5,
            "alpha": 0.5,
            "rng": Rng(),
        }
    },
    outputs=[Output("Q1"), Output("Q2")],
    answers=[model],
    model=model,
    lecture_repeats=50,
)
