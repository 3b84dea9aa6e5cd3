"""Cases for planning with a model."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from random import Random
from typing import Any

import numpy as np

from rlgrade.authoring import (
    LARGE,
    PAST_ROUND_CAPS,
    ROUND_REWARDS,
    Arguments,
    Draw,
    Exercise,
    Group,
    Output,
    amounts,
    distinct,
    extreme,
    long_run,
    magnitudes,
)
from rlgrade_course.topics.leeway import TIE
from rlgrade_kit.worlds import World, bigger_maze

V_AND_ACTIONS = [Output("V"), Output("actions", "actions")]
_EXACT_TIE = 1e-12


def _tenths(rng: Random, total: int, n: int) -> list[float]:
    """`total` tenths, dealt unevenly among n."""
    dealt = rng.choices(range(n), [rng.random() ** 2 + 0.05 for _ in range(n)], k=total)
    return [dealt.count(each) / 10 for each in range(n)]


def random_models(
    states: tuple[int, int] = (2, 4),
    actions: tuple[int, int] = (2, 3),
    ending: tuple[int, int] = (0, 4),
    rewards_between: tuple[float, float] = (-3, 3),
    **fixed: Any,
) -> Draw:
    """A draw of P, R and a policy. `ending` is the range of a step's chance to end, in tenths."""

    def draw(rng: Random) -> Arguments:
        S, A = rng.randint(*states), rng.randint(*actions)
        rows = [_tenths(rng, 10 - rng.randint(*ending), S) for _ in range(S * A)]
        return {
            "P": np.reshape(rows, (S, A, S)),
            "R": np.reshape(amounts(rng, S * A, *rewards_between), (S, A)),
            "policy": np.array([_tenths(rng, 10, A) for _ in range(S)]),
            "v": np.array(amounts(rng, S, *rewards_between)),
            "gamma": rng.choice([0.6, 0.7, 0.8, 0.9]),
            "max_sweeps": rng.randint(2, 4),
            "tol": 0.0,
            **fixed,
        }

    return draw


def corridor(rng: Random, is_long: bool = False) -> Arguments:
    """A corridor whose far end pays best. Each sweep or improvement finds that for one state."""
    S, gamma = (rng.randint(33, 36), 0.99) if is_long else (rng.randint(3, 5), 0.9)
    order = rng.sample(range(S), S)
    P, R = np.zeros((S, 2, S)), np.zeros((S, 2))
    R[:, 0] = amounts(rng, S, 0.1, 0.9)
    if is_long:
        # Were a later state to pay more for giving up, news would spread from there too.
        R[order, 0] = sorted(R[:, 0], reverse=True)
    for state, following in pairwise(order):
        P[state, 1, following] = 1
    R[order[-1], 1] = amounts(rng, 1, 4, 6)[0]
    return {"P": P, "R": R, "gamma": gamma, "max_sweeps": rng.randint(1, S - 1), "tol": 0.0}


def _one_slow_state(position: int, sign: int) -> Draw:
    """A draw in which all states but one settle at once, so only that one's change may count."""

    def draw(rng: Random) -> Arguments:
        drawn = random_models(states=(3, 3), actions=(2, 2), ending=(10, 10), gamma=0.9)(rng)
        drawn["P"][position, :, position] = 0.9
        drawn["R"][position] = sign * np.array(amounts(rng, 2, 1.5, 3))
        return {**drawn, "max_sweeps": 20, "tol": 0.4}

    return draw


def _now_or_later(gamma: float, share: float) -> Draw:
    """One action pays a `share` of what the other leads to, so gamma decides which is best."""

    def draw(rng: Random) -> Arguments:
        (later,), (start, end) = amounts(rng, 1, 2, 5), rng.sample(range(2), 2)
        P, R, waiting = np.zeros((2, 2, 2)), np.full((2, 2), later), rng.randrange(2)
        P[start, waiting, end] = 1
        R[start] = np.where(np.arange(2) == waiting, 0, round(share * later, 3))
        return {"P": P, "R": R, "gamma": gamma, "max_sweeps": 3, "tol": 0.0}

    return draw


def _narrow_lead(rng: Random) -> Arguments:
    """The last action is better than the first, by little."""
    drawn = random_models(actions=(1, 1), ending=(2, 4))(rng)
    R = np.hstack([drawn["R"], drawn["R"] + 0.0003])
    return {**drawn, "P": np.repeat(drawn["P"], 2, axis=1), "R": R}


def _rare(table: str) -> Draw:
    """In each row of P or of the policy, one chance is tiny."""

    def draw(rng: Random) -> Arguments:
        drawn = random_models((3, 3), (3, 3), (0, 0), (2, 3), gamma=0.9, max_sweeps=4)(rng)
        rows = [rng.sample([0.0008, 0.3, 0.6992], 3) for _ in range(drawn[table].size // 3)]
        return {**drawn, table: np.reshape(rows, drawn[table].shape), "v": drawn["R"][0]}

    return draw


def _certainties(rng: Random) -> Arguments:
    """Every chance is 0 or 1. All actions cost, but for one each in three states, which ends it."""
    drawn = random_models((5, 5), (3, 3), rewards_between=(-3, -1))(rng)
    P = np.eye(5)[rng.choices(range(5), k=15)].reshape(5, 3, 5)
    for action, state in enumerate(rng.sample(range(5), 3)):
        P[state, action] = drawn["R"][state, action] = drawn["v"][state] = 0
    return {**drawn, "P": P, "policy": np.eye(3)[rng.choices(range(3), k=5)]}


def _round_rewards(rng: Random) -> Arguments:
    """Each state pays one of them, whatever is done, and none of them ends an episode."""
    n_states = len(ROUND_REWARDS)
    drawn = random_models((n_states, n_states), (1, 1), (0, 0), gamma=0.8)(rng)
    return {**drawn, "R": np.reshape(rng.sample(ROUND_REWARDS, n_states), (n_states, 1))}


def _endless_swaps(rng: Random) -> Arguments:
    """Two states lead to each other. Float32 holds these chances exactly, so it drifts little."""
    return {
        "P": np.repeat([[[0.0, 1.0]], [[1.0, 0.0]]], 2, axis=1),
        "R": np.reshape(distinct(rng, 4, 1, 3), (2, 2)),
        "policy": np.array([[0.25, 0.75], [0.5, 0.5]]),
        "gamma": 0.999,
        "max_sweeps": PAST_ROUND_CAPS,
        "tol": 0.0,
    }


def of_world(world: World, **given: Any) -> Arguments:
    arguments = {"P": world.P, "R": world.R, "policy": world.policy, "gamma": world.gamma}
    return {**arguments, "v": np.arange(world.n_states) / 2, "tol": 0.0, **given}


def _bigger_maze(rng: Random) -> Arguments:
    return of_world(bigger_maze(), gamma=rng.choice([0.8, 0.85, 0.9]), max_sweeps=4)


def without_near_ties(draw: Draw, q_of: Callable[[Arguments], Any]) -> Draw:
    """The draw, repeated until no action nearly ties with the best by the values `q_of` gives.

    A lead that is above the margin for ties, yet that rounding could hide, would cost float32 code
    points.
    """

    def clear(rng: Random) -> Arguments:
        while True:
            q = q_of(drawn := draw(rng))
            leads = q.max(axis=1, keepdims=True) - q
            least = 20 * TIE * max(1, np.abs(q).max() / 30)
            if not ((leads > _EXACT_TIE) & (leads < least)).any():
                return drawn

    return clear


def model_groups(draw: Callable[..., Draw] = random_models) -> list[Group]:
    return [
        Group("no termination", draw(ending=(0, 0)), public=2),
        Group("termination", draw(ending=(1, 7)), public=3),
        Group("as many actions as states", draw(states=(3, 3), actions=(3, 3)), public=1),
        Group("only losses", draw(rewards_between=(-3, -1)), cases=2, public=1, weight=0.5),
        Group(
            "one state, one action, gamma = 0",
            [draw(states=(1, 1)), draw(actions=(1, 1)), draw(gamma=0.0)],
            cases=3,
            public=3,
            weight=0.5,
        ),
    ]


def model_extremes(
    may_iterate: bool = False,
    has_policy: bool = False,
    q_of: Callable[[Arguments], Any] | None = None,
) -> list[Group]:
    """The extreme groups for a function of P and R.

    If it returns actions, `q_of` gives a case's action values, so that near ties are left out.
    """

    def clear(draw: Draw) -> Draw:
        return without_near_ties(draw, q_of) if q_of else draw

    endless = random_models(ending=(0, 0), rewards_between=(1, 3), gamma=0.99, max_sweeps=20)
    rare_actions = [extreme("rare actions", _rare("policy"))] if has_policy else []
    return [
        long_run("gamma = 0.99", clear(endless)),
        extreme("rare transitions", clear(_rare("P"))),
        *rare_actions,
        extreme("exact zeros and ones", clear(_certainties), cases=2),
        extreme("round rewards", _round_rewards),
        *magnitudes(
            lambda **given: clear(random_models(ending=(0, 1), gamma=0.8, **given)),
            may_iterate=may_iterate,
        ),
    ]


def sweep_groups(draw: Callable[..., Draw]) -> list[Group]:
    coarse = partial(draw, ending=(0, 2), gamma=0.8, max_sweeps=30, tol=0.3)
    return [
        *model_groups(draw),
        Group(
            "stopping at tol",
            [
                coarse(rewards_between=(1, 3)),
                coarse(rewards_between=(-3, -1)),
                coarse(states=(4, 5)),
                # All states change alike, so a norm of the changes stops several sweeps late.
                coarse(states=(6, 6), actions=(2, 2), ending=(0, 0), rewards_between=(2, 3)),
            ],
            cases=8,
            public=4,
        ),
        Group(
            "one slow state",
            [_one_slow_state(state, sign) for state in (0, 2) for sign in (1, -1)],
            4,
            4,
        ),
        Group("the limit of many sweeps", draw(max_sweeps=400, tol=1e-8), 2, 0, tolerance=1e-4),
        long_run("many sweeps", _endless_swaps),
        extreme("a large tol", coarse(rewards_between=(1, 3)), unit=LARGE),
    ]


discounted_exercise = partial(Exercise, valid=lambda given: given["gamma"] < 1)
PREREQUISITES = ["action_values", "evaluate_policy", "solve_policy"]
BIGGER_MAZE = Group("the bigger maze", _bigger_maze, 1, 0, 0.5, heavy=True)
FAR_SIGHTED = random_models(ending=(0, 0), gamma=0.95)
CORRIDOR = Group("a reward that is far away", corridor)
NOW_OR_LATER = Group(
    "now or later", [_now_or_later(0.5, 0.7), _now_or_later(0.97, 0.93)], 2, 2, 0.5
)
NARROW_LEAD = Group("a narrow lead", _narrow_lead, 2, 1, 0.5)
