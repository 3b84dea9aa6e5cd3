"""How `LinearQAgent` is tested."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import Any

import numpy as np

from rlgrade.authoring import (
    LARGE,
    Arguments,
    Class,
    Draw,
    Group,
    Rng,
    ask,
    episodes,
    extreme,
    long_episode,
    long_run,
    magnitudes,
    round_rewards,
    shown,
    tell,
    worked,
)
from rlgrade_course.topics import parts
from rlgrade_course.topics.cases.approximation import PAIR_FEATURES, faint, featured
from rlgrade_course.topics.models.common import next_state_of
from rlgrade_course.topics.models.values import LinearValues, act
from rlgrade_course.topics.parts import Table
from rlgrade_kit import Step
from rlgrade_reference import approximation as reference

Calls = Callable[[list[Step]], list[Any]]


class Model:
    """The agent, from parts."""

    def __init__(
        self, features: Table, w0: Table, gamma: float, alpha: float, epsilon: float, rng: Any
    ) -> None:
        self._gamma, self._alpha, self._epsilon = parts.discount(gamma), alpha, epsilon
        self._rng, self._own = parts.generator(rng), parts.weights_holder(self)
        self._own.q = LinearValues(features, w0)
        self._start = parts.acting_values("start", self._own.q)
        self._is_frozen = self._start is not self._own.q

    def q_values(self, state: int) -> list[float]:
        return [shown("Q", (state, a), x) for a, x in enumerate(self._own.q.row(state))]

    def act(self, state: int) -> int:
        acting = self._start if self._is_frozen else self._own.q
        return act(self._rng, self._epsilon, acting.row(state))

    def learn(self, state: int, action: int, reward: float, next_state: int | None) -> None:
        step, value, after = Step(state, action, reward, next_state), None, None
        following = next_state_of(step, [step], is_last=False)
        if following is not None:
            row = self._own.q.row(following)
            value, after = parts.best_value(row), (following, row.index(max(row)))
        target = parts.backup(worked(reward), self._gamma, value)
        self._own.q.move((state, action), target, self._alpha, self._gamma, after, None)


def _scripted(calls: Calls, **usual: Any) -> Callable[..., Draw]:
    """`calls` makes the script from the steps of some episodes."""

    def with_options(**options: Any) -> Draw:
        options = {"count": (1, 1), "epsilon": 0.0, "rng": Rng(), **usual, **options}
        draw = featured(episodes, by_pair=True)(**options)

        def with_calls(rng: Random) -> Arguments:
            drawn = draw(rng)
            return {**drawn, "calls": calls([step for each in drawn["episodes"] for step in each])}

        return with_calls

    return with_options


def _each(method: str, steps: list[Step], on: int = 0) -> list[Any]:
    return [ask(method, on, state=state) for state in sorted({step.state for step in steps})]


def _taught(steps: list[Step]) -> list[Any]:
    return [tell("learn", **step._asdict()) for step in steps]


def _in_turns(steps: list[Step]) -> list[Any]:
    """Each value is asked for before and after its update, so a stale copy shows."""
    asked = [ask("q_values", state=step.state) for step in steps]
    return [
        call for before, learn in zip(asked, _taught(steps)) for call in (before, learn, before)
    ]


def _changing_its_mind(steps: list[Step]) -> list[Any]:
    """Far larger rewards than values, for each action in turn."""
    state = steps[0].state
    lessons = _taught(
        [Step(state, action, 30.0 * sign, None) for action in (0, 1) for sign in (1, -1)]
    )
    return [call for lesson in lessons for call in (lesson, ask("act", state=state))]


def _two_agents(steps: list[Step]) -> list[Any]:
    first, other = _each("q_values", steps), _each("q_values", steps, 1)
    return [*first[:1], *other[:1], *_taught(steps), *other, *first]


_values = _scripted(lambda steps: _each("q_values", steps))
_actions = _scripted(lambda steps: _each("act", steps))
_one_action = _scripted(lambda steps: _each("act", steps[:1]), actions=(3, 3))
_learning = _scripted(lambda steps: [*_taught(steps), *_each("q_values", steps)])


def _exploring(rng: Random) -> Arguments:
    """The first action is best, so that leaving out the best and the last look different."""
    drawn = _one_action(epsilon=0.8)(rng)
    values = drawn["features"][drawn["episode"][0].state] @ drawn["w0"]
    return {**drawn, "features": drawn["features"][:, np.argsort(-values)]}


def _very_low(rng: Random) -> Arguments:
    """Every value is below -9999 once it is scaled, where searches for the best often start."""
    drawn = _learning(length=(1, 1), cut_short=1)(rng)
    features = np.abs(drawn["features"]) + 1
    return {
        **drawn,
        "features": features / features.sum(2, keepdims=True),
        "w0": -11 - abs(drawn["w0"]),
    }


_ONE_FEATURE_EACH = {
    "features": np.array([np.eye(2)] * 2),
    "w0": np.array([2.0, 4.0]),
    "gamma": 0.5,
    "alpha": 0.5,
    "epsilon": 0.0,
    "rng": Rng(),
}

EXERCISE = Class(
    reference.LinearQAgent,
    20,
    [
        Group("q_values", _values(), 3, 2, 2.5),
        Group("act: the best action", _actions(), 3, 2, 1.5),
        Group("act: exploring", _exploring, 1, 1, 1, 400),
        Group("act: no exploring when epsilon = 0", _one_action(), 1, 1, 0.25, 30),
        Group("act: ties", _one_action(sparse=True), 1, 1, 0.25, 10),
        Group("learn: termination", _learning(length=(1, 1)), 2, 2),
        Group("learn: bootstrapping", _learning(length=(1, 3), cut_short=1), 4, 3),
        Group("learn: gamma = 0 or 1", [_learning(gamma=g) for g in (0.0, 1.0)], 2, 2, 0.25),
        Group("calls in any order", _scripted(_in_turns)(length=(2, 3)), 2, 1, 0.5),
        Group("acting on what is learnt", _scripted(_changing_its_mind)(), 2, 1, 0.5),
        Group("two agents", _scripted(_two_agents)(length=(1, 2)), 2, 1, 0.5),
        long_run("many updates", long_episode(_learning)),
        faint(_learning),
        round_rewards(_learning),
        *magnitudes(_learning),
        extreme("very low values", _very_low, unit=LARGE),
    ],
    {
        "One update": {
            **_ONE_FEATURE_EACH,
            "calls": [*_taught([Step(0, 0, 1.0, 1)]), ask("q_values", state=0)],
        }
    },
    model=Model,
    valid=lambda given: given["features"].shape[1] > 1,
    types=PAIR_FEATURES,
)
