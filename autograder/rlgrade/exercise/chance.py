"""The exact distribution of a call: a function that draws numbers is run down every path."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Iterator, Sequence
from typing import Any, cast

import numpy as np

from rlgrade.exercise.groups import Either
from rlgrade.faults import SetupError
from rlgrade_kit._runtime.checking.cases import Events
from rlgrade_kit._runtime.checking.distribution import Distribution
from rlgrade_kit._runtime.values.base import Generators, flatten
from rlgrade_kit._runtime.values.inputs import Inputs
from rlgrade_kit._runtime.values.outputs import Answer, Output, expected_answer

MAX_PATHS = 1000


class TooManyPaths(SetupError):
    """A call draws in too many ways. A model or a shrunk case that does is just passed over."""

    def __init__(self) -> None:
        super().__init__(
            f"A case may draw in at most {MAX_PATHS} ways, and every way must end. Use fewer "
            "draws, or give the environment a time_limit."
        )


class _Path:
    """A run's choices: those given, and then always the first."""

    def __init__(self, given: list[int]) -> None:
        self.choices = list(given)
        self.widths: list[int] = []
        self.chance = 1.0
        self.is_frozen = False

    def successor(self) -> _Path | None:
        for depth in reversed(range(len(self.widths))):
            if self.choices[depth] + 1 < self.widths[depth]:
                return _Path([*self.choices[:depth], self.choices[depth] + 1])
        return None


class Dice:
    """As much of numpy's and of Python's generator as references and environments use."""

    def __init__(self, path: _Path | None = None) -> None:
        self._path = path or _Path([])
        self._is_seeded = False

    def __getattr__(self, name: str) -> Any:
        raise SetupError(
            f"A reference may draw by rng.integers(n) and rng.choice(n, p=...), not rng.{name}."
        )

    def seed(self, _: int) -> None:
        self._is_seeded = True

    def integers(self, n: int) -> int:
        if n < 1:
            raise ValueError("there is nothing to draw")
        return self.choice(n)

    def choice(self, n: int, p: Sequence[float] | None = None) -> int:
        weights = [1 / n] * n if p is None else p
        possible = [index for index in range(n) if weights[index] > 0]
        if len(possible) == 1:
            return possible[0]
        path = self._path
        if len(path.widths) >= MAX_PATHS:
            raise TooManyPaths
        if len(path.widths) == len(path.choices):
            path.choices.append(0)
        chosen = possible[path.choices[len(path.widths)]]
        path.widths.append(len(possible))
        path.chance *= float(weights[chosen])
        path.is_frozen |= self._is_seeded
        return chosen

    def choices(self, population: Sequence[Any], weights: Sequence[float]) -> list[Any]:
        return [population[self.choice(len(population), weights)]]


def reseeded(rng: Any) -> Any:
    """For a mistake's model: a generator that draws the same numbers on every call."""
    if not isinstance(rng, Dice):
        return np.random.default_rng(0)
    rng.seed(0)
    return rng


def fresh(inputs: Inputs, path: _Path | None = None) -> list[Any]:
    """Copies of the arguments, with dice for generators."""
    path = path or _Path([])
    generators = Generators(Dice(path), cast(random.Random, Dice(path)))
    return [copy() for copy in inputs.copiers(generators)]


def distributions_of(
    function: Callable[..., Any],
    inputs: Inputs,
    outputs: Sequence[Output],
    events: Events | None = None,
) -> list[Distribution]:
    """One for each of the alternatives, if it returns `Either`."""

    def answers(path: _Path | None) -> list[Answer]:
        value = function(*fresh(inputs, path))
        return [
            expected_answer(x, outputs) for x in (value if isinstance(value, Either) else [value])
        ]

    if not inputs.is_random:
        return [Distribution([answer]) for answer in answers(None)]
    runs = [(answers(path), path) for path in _paths()]
    is_frozen = any(path.is_frozen for _, path in runs)
    found = []
    for alternative in range(max(len(each) for each, _ in runs)):
        outcomes: dict[Any, Answer] = {}
        chances: dict[Any, float] = {}
        for each, path in runs:
            answer = each[min(alternative, len(each) - 1)]
            key = tuple(_rounded(x) for part in answer for x in flatten(part))
            outcomes.setdefault(key, answer)
            chances[key] = chances.get(key, 0.0) + path.chance
        named = [events(answer) for answer in outcomes.values()] if events else None
        is_fixed = is_frozen and len(outcomes) > 1
        found.append(Distribution([*outcomes.values()], [*chances.values()], named, is_fixed))
    return found


def _rounded(value: float | None) -> float | None:
    return round(value, 9) if value is not None and math.isfinite(value) else None


def _paths() -> Iterator[_Path]:
    """Each is to be run before the next is asked for."""
    path = _Path([])
    for _ in range(MAX_PATHS):
        yield path
        if not (following := path.successor()):
            return
        path = following
    raise TooManyPaths
