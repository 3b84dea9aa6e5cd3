"""Helpers for adapters: the bank's arguments, in the forms that courses most often use."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from typing import Any

import numpy as np

from rlgrade_kit.env import Discrete, Env
from rlgrade_kit.step import Episode, Step

Label = Callable[[int], Hashable]


def gym_table(P: Any, R: Any, end_reward: float = 0.0) -> dict[int, dict[int, list[Any]]]:
    """A model as FrozenLake has it: `table[s][a]` lists (chance, next state, reward, done).

    The outcomes of an action pay different rewards, whose mean is R[s, a], and one next state is
    listed twice. The table has one more state than P, in which episodes end. That state pays
    `end_reward` for ever, so give one other than 0 if students must heed `done`.
    """
    end, n_actions = np.shape(R)
    table: dict[int, dict[int, list[Any]]] = {state: {} for state in range(end + 1)}
    for state, action in np.ndindex(end, n_actions):
        chances = [*map(float, P[state][action]), 1 - float(sum(P[state][action]))]
        possible = [(p, after) for after, p in enumerate(chances) if p > 1e-12]
        if len(possible) > 1:
            chance, after = possible[0]
            possible[:1] = [(chance / 2, after)] * 2
        unit = float(R[state][action]) / sum(p * k for k, (p, _) in enumerate(possible, 1))
        table[state][action] = [
            (p, after, k * unit, after == end) for k, (p, after) in enumerate(possible, 1)
        ]
    table[end] = {action: [(1.0, end, end_reward, True)] for action in range(n_actions)}
    return table


class Playback(Env):
    """An environment that plays these episodes, one after the other, whatever action is taken.

    It gives a function that samples its own episodes the ones that the case has. Its `policy`
    gives the action that was recorded.
    """

    def __init__(self, episodes: Sequence[Episode], n_states: int, n_actions: int = 2) -> None:
        self.observation_space, self.action_space = Discrete(n_states), Discrete(n_actions)
        self._episodes = episodes
        self._played = 0
        self._steps: Episode = []

    def reset(self, seed: int | None = None, options: Any = None) -> tuple[int, dict[str, Any]]:
        """Start the next episode. After the last comes the first again."""
        if not self._steps or len(self._steps) < len(self._current):
            self._played += 1
        self._steps = list(self._current)
        return self._steps[0].state, {}

    @property
    def _current(self) -> Episode:
        return self._episodes[(self._played - 1) % len(self._episodes)]

    def policy(self, state: Any = None) -> int:
        return self._next_step().action

    def step(self, action: Any) -> tuple[int, float, bool, bool, dict[str, Any]]:
        state, _, reward, after = self._next_step()
        del self._steps[0]
        is_cut_short = not self._steps and after is not None
        return state if after is None else after, reward, after is None, is_cut_short, {}

    def _next_step(self) -> Step:
        if not self._steps:
            raise RuntimeError("No episode is under way. Call env.reset() first.")
        return self._steps[0]


class OldGym:
    """An environment with Gym's interface before 0.26: `step` gives (state, reward, done, info).

    Each state is shown as `label(state)`, which may be anything hashable. An episode that
    terminates does so in one further state, whose number follows those of `env`.
    """

    def __init__(self, env: Any, label: Label = int) -> None:
        self._env, self._label = env, label
        self._end = env.observation_space.n
        self.nS, self.nA = self._end + 1, env.action_space.n
        self.observation_space, self.action_space = Discrete(self.nS), env.action_space

    def reset(self) -> Hashable:
        return self._label(self._env.reset()[0])

    def step(self, action: Any) -> tuple[Hashable, float, bool, dict[str, Any]]:
        state, reward, terminated, truncated, info = self._env.step(action)
        return (
            self._label(self._end if terminated else state),
            reward,
            terminated or truncated,
            info,
        )

    def render(self, *_: object, **__: object) -> None:
        """Nothing is drawn."""

    def close(self) -> None:
        """There is nothing to release."""
