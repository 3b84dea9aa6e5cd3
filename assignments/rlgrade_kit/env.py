"""A Gymnasium-style environment for a world that is given as tables."""

import random
from collections.abc import Sequence
from typing import Any, NamedTuple


class Outcome(NamedTuple):
    """One thing that can follow an action, laid out as in Gymnasium's FrozenLake."""

    probability: float
    next_state: int
    reward: float
    terminated: bool


class Discrete(NamedTuple):
    """The states or the actions: 0 to n - 1."""

    n: int

    def sample(self) -> int:
        """Any of them, uniformly."""
        return random.randrange(self.n)


Dynamics = Sequence[Sequence[Sequence[Outcome]]]


class TabularEnv:
    """`outcomes[s][a]` lists what can follow; `start[s]` is the chance of starting in s.

    With a `time_limit`, an episode is truncated at that step.
    """

    def __init__(
        self,
        outcomes: Dynamics,
        start: Sequence[float],
        time_limit: int | None = None,
        generator: random.Random | None = None,
    ) -> None:
        self.outcomes = outcomes
        self.start = start
        self.time_limit = time_limit
        self._generator = generator or random.Random()
        self._state: int | None = None
        self._steps = 0

    @property
    def observation_space(self) -> Discrete:
        return Discrete(len(self.outcomes))

    @property
    def action_space(self) -> Discrete:
        return Discrete(len(self.outcomes[0]))

    def reset(self, seed: int | None = None, options: Any = None) -> tuple[int, dict[str, Any]]:
        """Start an episode, and return `(state, info)`."""
        if seed is not None:
            self._generator.seed(int(seed))
        self._state = self._generator.choices(range(len(self.start)), self.start)[0]
        self._steps = 0
        return self._state, {}

    def step(self, action: int) -> tuple[int, float, bool, bool, dict[str, Any]]:
        """Act, and return `(next_state, reward, terminated, truncated, info)`."""
        if self._state is None:
            raise RuntimeError("call env.reset() before env.step()")
        by_action = self.outcomes[self._state]
        if not 0 <= action < len(by_action):
            raise ValueError(f"{action!r} is not an action: they are 0 to {len(by_action) - 1}")
        possible = by_action[action]
        outcome = possible[0]
        if len(possible) > 1:
            outcome = self._generator.choices(possible, [each.probability for each in possible])[0]
        self._state = outcome.next_state
        self._steps += 1
        truncated = self.time_limit is not None and self._steps >= self.time_limit
        return outcome.next_state, outcome.reward, outcome.terminated, truncated, {}

    def close(self) -> None:
        """Nothing to release; here because Gymnasium has it."""

    def __repr__(self) -> str:
        tables = [[list(possible) for possible in by_action] for by_action in self.outcomes]
        return f"TabularEnv({tables}, start={list(self.start)}, time_limit={self.time_limit})"
