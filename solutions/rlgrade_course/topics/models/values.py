"""Action values, in a table or linear in weights, as the models of learners keep them."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from operator import mul
from typing import Any

from rlgrade.authoring import best_in, choose, is_showing, shown
from rlgrade.exercise.working import shown_action
from rlgrade_course.topics import parts
from rlgrade_course.topics.models.common import listed, start_from, td_error
from rlgrade_course.topics.parts import Table

Pair = tuple[int, int]


class Values:
    """Q in a table. It remembers itself as it was before the last update."""

    def __init__(self, start: Table) -> None:
        self._width: int = start.shape[-1]
        self.entries = self._before = start_from(start)

    def row(self, state: int, entries: list[float] | None = None) -> list[float]:
        return (entries or self.entries)[state * self._width : (state + 1) * self._width]

    def rows(self, state: int) -> list[list[float]]:
        """The state's action values now and before the last update. Acting by either is right."""
        now, before = self.row(state), self.row(state, self._before)
        return [now] if now == before else [now, before]

    def copy(self) -> Values:
        other = copy.copy(self)
        other.entries = other._before = self.entries.copy()
        return other

    def read_for(self, use: str) -> Values:
        """The values from which an episode's updates read their "bootstrap" or "old" values."""
        return self if parts.table_for(use, self.entries) is self.entries else self.copy()

    def set(self, pair: Pair, value: float, t: int | None = None) -> None:
        self._before = self.entries.copy()
        self.entries[pair[0] * self._width + pair[1]] = shown(
            "Q", pair, parts.stored["V"](value), t
        )

    def value(self, pair: Pair) -> float:
        return self.entries[pair[0] * self._width + pair[1]]

    def earlier_value(self, pair: Pair) -> float:
        """The pair's value before the last update."""
        return self.row(pair[0], self._before)[pair[1]]

    def clear_if_terminal(self, which: str, state: int) -> None:
        if parts.is_taken_for_terminal(which):
            for action in range(self._width):
                self.set((state, action), 0.0)

    def move(
        self,
        pair: Pair,
        target: float,
        alpha: float,
        gamma: float,
        after: Pair | None,
        t: int | None,
        old: float | None = None,
    ) -> None:
        """Move a pair's value towards a target that bootstraps from the pair `after`.

        The error subtracts `old`, if that is given, and not the pair's present value.
        """
        error = td_error(target, self.value(pair) if old is None else old, gamma, after is None)
        self.add(pair, error, alpha, gamma, after, t)

    def add(
        self,
        pair: Pair,
        error: float,
        alpha: float,
        gamma: float,
        after: Pair | None,
        t: int | None,
    ) -> None:
        alpha = parts.step_size(alpha)
        if after is None:
            alpha = parts.final_step_size(alpha)
        self.set(pair, self.value(pair) + alpha * error, t)

    @property
    def result(self) -> Any:
        return [self.row(state) for state in range(len(self.entries) // self._width)]


class LinearValues(Values):
    """Q(s, a) = features[s, a] · w."""

    def __init__(self, features: Table, w0: Table) -> None:
        super().__init__(w0)
        self._features = features.tolist()

    def row(self, state: int, entries: list[float] | None = None) -> list[float]:
        return [_dot(x, entries or self.entries) for x in self._features[state]]

    def value(self, pair: Pair) -> float:
        return _dot(self._features[pair[0]][pair[1]], self.entries)

    def clear_if_terminal(self, which: str, state: int) -> None:
        """A state has no weights of its own to clear."""

    def add(
        self,
        pair: Pair,
        error: float,
        alpha: float,
        gamma: float,
        after: Pair | None,
        t: int | None,
    ) -> None:
        x, x_next = self._features[pair[0]][pair[1]], after and self._features[after[0]][after[1]]
        error, alpha = shown("error", (), error, t), parts.step_size(alpha)
        self._before = self.entries.copy()
        for i, slope in enumerate(parts.gradient(x, gamma, x_next)):
            self.entries[i] = shown(
                "w", i, parts.stored["V"](self._before[i] + alpha * error * slope), t
            )

    @property
    def result(self) -> Any:
        return self.entries


def _dot(x: Sequence[float], w: Sequence[float]) -> float:
    """The dot product as a plain number, since its formula would be too long to read."""
    return float(sum(map(mul, x, w)))


def acting_options(epsilon: float, *rows: Sequence[float]) -> list[list[float]]:
    """The ε-greedy chances for each action that is best in any of these rows of values."""
    best = best_in(*map(parts.searched, rows))
    return [parts.acting_chances(each, len(rows[0]), float(epsilon)) for each in best]


def noted(action: int, episode: int, t: int, state: int, row: Sequence[float]) -> int:
    """Return the action that is taken, and show in the working the values that chose it."""
    if is_showing():
        shown_action(episode, t, action, f"Q[{state}] = {listed(row)}")
    return action


def act(rng: Any, epsilon: float, *rows: Sequence[float]) -> int:
    """Draw an ε-greedy action by any of these rows of values."""
    return choose(rng, *acting_options(epsilon, *rows))
