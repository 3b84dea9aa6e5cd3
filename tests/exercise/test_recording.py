"""The rules that a learner's environment enforces."""

import random

import pytest

from rlgrade_core.values.recording import (
    TERMINATED,
    TRUNCATED,
    EpisodeIsNotOver,
    EpisodeIsOver,
    RecordingEnv,
)
from rlgrade_kit.env import Outcome, TabularEnv


def recording(terminates, time_limit=None):
    env = TabularEnv([[[Outcome(1.0, 0, 2.5, terminates)]]], [1.0], time_limit)
    return RecordingEnv(env, random.Random(0), 10)


@pytest.mark.parametrize(
    ("terminates", "how", "end"),
    [(True, "terminated", TERMINATED), (False, "truncated", TRUNCATED)],
)
def test_a_step_after_the_end_is_refused_and_not_recorded(terminates, how, end):
    env = recording(terminates, time_limit=1)
    env.reset()
    env.step(0)
    with pytest.raises(EpisodeIsOver, match=f"after it had returned {how}=True. That ends"):
        env.step(0)
    assert env.run == [[0, 0, 2.5, 0, end]]


def test_a_step_before_any_reset_is_not_taken_for_one_after_the_end():
    with pytest.raises(RuntimeError, match=r"call env\.reset\(\) before") as raised:
        recording(True).step(0)
    assert raised.type is RuntimeError


def test_an_episode_may_not_be_given_up():
    env = recording(False)
    env.reset()
    env.step(0)
    with pytest.raises(EpisodeIsNotOver, match="after step 1 of an episode that goes on"):
        env.reset()
