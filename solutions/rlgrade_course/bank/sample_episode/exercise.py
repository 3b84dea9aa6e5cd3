"""How `sample_episode` is tested."""

from __future__ import annotations

from collections.abc import Sequence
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
    extreme,
    magnitudes,
    shown,
)
from rlgrade_course.topics import parts
from rlgrade_course.topics.cases.prediction import REPEATS
from rlgrade_course.topics.parts import Table
from rlgrade_kit import Step
from rlgrade_kit.env import Outcome, TabularEnv
from rlgrade_kit.worlds import mars_rover
from rlgrade_reference import prediction as reference

# 3,800 draws: enough to see an error of 0.05 in any of the watched probabilities, and that the
# rare action is never taken.
WATCHED_POLICY, WATCHED_STEPS, WATCHED_REPEATS = (0.008, 0.1, 0.892), 4, 950


def _walk(
    length: tuple[int, int],
    ends: bool,
    time_limit: int | None,
    max_steps: int,
    rewards_between: tuple[float, float] = (-3, 3),
    first_rewards: Sequence[float] = (),
) -> Draw:
    """A corridor with one way through. `time_limit` and `max_steps` count from its length."""

    def draw(rng: Random) -> Arguments:
        steps = rng.randint(*length)
        path = rng.sample(range(steps + 1), steps + 1)
        outcomes: list[Any] = [None] * len(path)
        for t, state in enumerate(path):
            following = path[min(t + 1, steps)]
            is_last = ends and t >= steps - 1
            if t < len(first_rewards):
                rewards = [first_rewards[t]] * 2
            else:
                rewards = amounts(rng, 2, *rewards_between)
            outcomes[state] = [[Outcome(1.0, following, r, is_last)] for r in rewards]
        start = [float(state == path[0]) for state in range(len(path))]
        env = TabularEnv(outcomes, start, None if time_limit is None else steps + time_limit)
        policy = np.eye(2)[[(state + steps) % 2 for state in range(len(path))]]
        return {"env": env, "policy": policy, "rng": Rng(), "max_steps": steps + max_steps}

    return draw


def _ring(rows: Sequence[Sequence[float]], max_steps: int, time_limit: int | None = None) -> Draw:
    """The states follow each other whatever is done, so the number of draws is fixed."""

    def draw(rng: Random) -> Arguments:
        n_states, n_actions = len(rows), len(rows[0])
        outcomes = [
            [[Outcome(1.0, (state + 1) % n_states, r, False)] for r in amounts(rng, n_actions)]
            for state in range(n_states)
        ]
        env = TabularEnv(outcomes, [1.0] + [0.0] * (n_states - 1), time_limit)
        policy = np.array(rows)[:, rng.sample(range(n_actions), n_actions)]
        return {"env": env, "policy": policy, "rng": Rng(), "max_steps": max_steps}

    return draw


def _chancy_world(rng: Random) -> Arguments:
    """Only the environment draws."""
    outcomes = [
        [[Outcome(0.5, 1 - state, stay, False), Outcome(0.5, state, end, True)]]
        for state, (stay, end) in enumerate([amounts(rng, 2), amounts(rng, 2)])
    ]
    env = TabularEnv(outcomes, [0.5, 0.5])
    return {"env": env, "policy": np.ones((2, 1)), "rng": Rng(), "max_steps": 2}


def actions_taken(answer: list[Any]) -> list[str]:
    return [f"action {action:g} in state {state:g}" for state, action, _, _ in answer[0]]


EPISODE_GROUPS = (
    Group("termination", _walk((1, 3), True, None, 2)),
    Group("truncation", _walk((1, 3), False, 0, 2), weight=0.5),
    Group("max_steps", _walk((1, 3), False, None, 0), weight=0.5),
    Group("termination on the last allowed step", _walk((1, 3), True, 0, 0), weight=0.5),
    extreme(
        "long episodes",
        _ring([(1.0, 0.0), (0.0, 1.0), (1.0, 0.0)], 400, 210),
        weight=0.5,
        heavy=True,
    ),
    extreme("rewards of 0", _walk((6, 8), True, None, 2, first_rewards=[0.0] * 8)),
    extreme("round rewards", _walk((12, 13), True, None, 2, first_rewards=ROUND_REWARDS)),
    *magnitudes(partial(_walk, (2, 3), True, None, 2)),
    Group(
        "each state's own policy",
        _ring([(0.6, 0.4, 0.0), (0.15, 0.0, 0.85), (0.0, 0.7, 0.3)], 3),
        cases=1,
        public=1,
        repeats=REPEATS,
    ),
    Group("a new draw at every step", _ring([(0.45, 0.55)], 2), 1, 1, 0.5, REPEATS),
    Group("a random environment", _chancy_world, 1, 1, 0.5, REPEATS),
    Group(
        "action probabilities",
        _ring([WATCHED_POLICY], WATCHED_STEPS),
        cases=1,
        public=0,
        repeats=WATCHED_REPEATS,
        events=actions_taken,
    ),
)

ROVER_DRIVES_LEFT = {
    "env": mars_rover().env(),
    "policy": np.array([[1.0, 0.0]] * 7),
    "rng": Rng(),
    "max_steps": 4,
}


def model(env: Any, policy: Table, rng: Any, max_steps: int) -> list[Step]:
    rng, max_steps = parts.generator(rng), parts.step_limit(max_steps)
    state, _ = env.reset(seed=parts.reset_seed())
    episode: list[Step] = []
    for t in range(max_steps):
        action = int(rng.choice(policy.shape[1], p=parts.action_chances(policy[state].tolist())))
        reached, reward, terminated, truncated, _ = env.step(action)
        truncated = parts.is_cut_short(truncated)
        recorded: Any = parts.credited_state(state, reached)
        episode.append(Step(recorded, action, parts.recorded_reward(float(reward)), reached))
        if terminated:
            episode[t] = episode[t]._replace(next_state=parts.end_marker(reached))
        elif truncated or t == max_steps - 1:
            episode[t] = episode[t]._replace(next_state=parts.after_cut(reached, truncated))
        if not parts.is_recorded(terminated, truncated, t == max_steps - 1):
            episode.pop()
        if terminated or truncated:
            break
        state = parts.advanced(state, reached)
    return [shown("episode", t, step) for t, step in enumerate(parts.steps_used(episode))]


EXERCISE = Exercise(
    reference.sample_episode,
    10,
    EPISODE_GROUPS,
    {"Mars rover, driving left": ROVER_DRIVES_LEFT},
    outputs=[Output("episode", "episode")],
    model=model,
)
