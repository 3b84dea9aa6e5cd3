"""The kit's environment, beside Gymnasium's."""

import gymnasium
import numpy as np
import pytest

from rlgrade_kit.env import Discrete, TabularEnv

TOY_TEXT = [
    name
    for name in gymnasium.registry
    if name.startswith(("FrozenLake-", "CliffWalking-", "Taxi-"))
]


@pytest.mark.parametrize(
    "x", [0, 2, 3, -1, True, 1.0, "1", None, [1], np.int8(1), np.array(1), np.array([1]), np.True_]
)
def test_a_space_contains_what_gymnasiums_does(x):
    expected = x in gymnasium.spaces.Discrete(3)
    assert (x in Discrete(3)) is Discrete(3).contains(x) is expected


@pytest.mark.parametrize(
    "options",
    [{}, {"mask": np.array([1, 0, 1, 1], np.int8)}, {"probability": np.array([0.5, 0, 0.3, 0.2])}],
)
def test_a_seeded_space_draws_what_gymnasiums_does(options):
    ours, theirs = Discrete(4), gymnasium.spaces.Discrete(4)
    assert ours.seed(7) == theirs.seed(7)
    assert all(ours.sample(**options) == theirs.sample(**options) for _ in range(50))
    for name in ("n", "start", "shape", "dtype"):
        assert getattr(ours, name) == getattr(theirs, name)
    assert repr(ours) == repr(theirs)


@pytest.mark.parametrize("name", TOY_TEXT)
def test_a_copy_has_the_tables_of_the_original(name):
    theirs = gymnasium.make(name)
    with TabularEnv.from_gymnasium(theirs) as ours:
        assert ours.unwrapped.P == theirs.unwrapped.P
        assert (ours.initial_state_distrib == theirs.unwrapped.initial_state_distrib).all()
        assert ours.spec.max_episode_steps == theirs.spec.max_episode_steps
        assert ours.observation_space.n == theirs.observation_space.n
        assert ours.render() is None


def test_a_copy_steps_ends_and_truncates_as_the_original_does():
    theirs = gymnasium.make("FrozenLake-v1", is_slippery=False, max_episode_steps=4)
    ours, ends = TabularEnv.from_gymnasium(theirs), set()
    ours.action_space.seed(0)
    for _ in range(100):
        assert ours.reset() == theirs.reset()
        step = [False] * 5
        while not any(step[2:4]):
            action = np.int64(ours.action_space.sample())
            step = ours.step(action)
            assert step == theirs.step(action)
            assert ours.unwrapped.s == theirs.unwrapped.s
        ends.add(step[2:4])
    assert ends == {(True, False), (False, True), (True, True)}


def test_a_seed_decides_the_episodes_that_follow():
    env = TabularEnv.from_gymnasium(gymnasium.make("FrozenLake-v1"))

    def walk(seed):
        env.reset(seed=seed)
        return [(env.reset(), env.step(1), env.np_random.random()) for _ in range(20)]

    assert walk(1) == walk(1) != walk(2)


@pytest.mark.parametrize("action", [-1, 4, 0.5, None, "0", np.array([0, 1])])
def test_what_is_no_action_is_refused(action):
    env = TabularEnv.from_gymnasium(gymnasium.make("FrozenLake-v1"))
    env.reset()
    with pytest.raises(ValueError, match="is not an action"):
        env.step(action)


def test_an_environment_without_tables_is_refused():
    with pytest.raises(ValueError, match="lists no transitions"):
        TabularEnv.from_gymnasium(gymnasium.make("Blackjack-v1"))
