"""The two functions that draw numbers."""

from types import SimpleNamespace

import gymnasium
import numpy as np
import pytest

from rlgrade_kit import Step, worlds
from rlgrade_kit.env import Outcome, TabularEnv
from rlgrade_reference import prediction


def drawing(*indices):
    """A generator that has only `integers`, and gives these."""
    remaining = iter(indices)
    return SimpleNamespace(integers=lambda n: next(remaining))


@pytest.mark.parametrize("backwards", [False, True])
def test_replay_applies_the_method_to_the_episodes_drawn(backwards):
    episodes, zeros = worlds.maze_episodes(), np.zeros(12)
    drawn = [episodes[2], episodes[1], episodes[2]]
    mc, td = (
        prediction.sampled_replay(
            episodes, 12, 0.9, 0.5, 3, method, drawing(2, 1, 2), backwards=backwards
        )
        for method in ("mc", "td")
    )
    assert (mc == prediction.incremental_mc(drawn, zeros, 0.9, 0.5, backwards=backwards)).all()
    assert (td == prediction.td0(drawn, zeros, 0.9, 0.5)).all()


def test_replay_can_draw_every_episode():
    episodes = [[Step(state, 0, 1.0, None)] for state in range(3)]
    v = prediction.sampled_replay(episodes, 3, 0.9, 1.0, 100, "td", np.random.default_rng(0))
    assert v.tolist() == [1, 1, 1]


def test_replay_refuses_an_unknown_method():
    with pytest.raises(ValueError, match="'TD'"):
        prediction.sampled_replay(worlds.ab_episodes(), 2, 1.0, 0.1, 1, "TD", drawing(0))


@pytest.mark.parametrize(
    ("time_limit", "max_steps", "next_states"),
    [
        pytest.param(None, 9, [1, 2, None], id="terminated"),
        pytest.param(3, 3, [1, 2, None], id="terminated and truncated"),
        pytest.param(2, 9, [1, 2], id="truncated"),
        pytest.param(None, 2, [1, 2], id="out of steps"),
    ],
)
def test_only_termination_clears_the_next_state(time_limit, max_steps, next_states):
    corridor = [[[Outcome(1.0, min(state + 1, 2), 0.0, state == 2)]] for state in range(3)]
    env = TabularEnv(corridor, [1, 0, 0], time_limit)
    episode = prediction.sample_episode(env, np.ones((3, 1)), np.random.default_rng(0), max_steps)
    assert [step.next_state for step in episode] == next_states


def test_sample_episode_crosses_gymnasiums_frozen_lake():
    down, right = 1, 2
    actions = np.full(16, down)
    actions[[8, 13, 14]] = right
    lake = gymnasium.make("FrozenLake-v1", is_slippery=False)
    episode = prediction.sample_episode(lake, np.eye(4)[actions], np.random.default_rng(0), 100)
    assert [step.state for step in episode] == [0, 4, 8, 9, 13, 14]
    assert episode[-1] == Step(14, right, 1.0, None)
    assert [type(part) for part in episode[0]] == [int, int, float, int]
