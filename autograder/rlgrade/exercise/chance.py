"""The exact law of a call: a function that draws numbers is run down every path."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Iterator, Sequence
from typing import Any, cast

import numpy as np

from rlgrade.faults import SetupError
from rlgrade.exercise.groups import Arguments, Either, Events
from rlgrade_kit._runtime.values.answers import Answer, Output, flatten
from rlgrade_kit._runtime.checking.distribution import Distribution
from rlgrade_kit.env import TabularEnv
from rlgrade_kit._runtime.values.plain import Rng

MAX_PATHS = 1000
MODEL_ERRORS = (ArithmeticError, ValueError, TypeError, LookupError)


class TooManyPaths(SetupError, ValueError):
    """For a reference it is an error; a model or a shrunk case is just passed over."""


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


def is_random(arguments: Arguments) -> bool:
    return any(isinstance(value, (Rng, TabularEnv)) for value in arguments.values())


def fresh(arguments: Arguments, path: _Path | None = None) -> list[Any]:
    """Copies of the arguments, with dice for generators."""
    path = path or _Path([])

    def copy(value: Any) -> Any:
        if isinstance(value, Rng):
            return Dice(path)
        if isinstance(value, TabularEnv):
            dice = cast(random.Random, Dice(path))
            return TabularEnv(value.outcomes, value.start, value.time_limit, dice)
        if isinstance(value, list) and value and isinstance(value[0], list):
            return [row.copy() for row in value]
        return value.copy() if isinstance(value, (list, np.ndarray)) else value

    return [copy(value) for value in arguments.values()]


def as_answer(value: Any, outputs: Sequence[Output]) -> Answer:
    return [
        [[x if x is None else float(x) for x in step] for step in part]
        if output.form == "episode"
        else np.asarray(part, dtype=float).tolist()
        for part, output in zip(value if len(outputs) > 1 else [value], outputs)
    ]


def laws_of(
    function: Callable[..., Any],
    arguments: Arguments,
    outputs: Sequence[Output],
    events: Events | None = None,
) -> list[Distribution]:
    if not is_random(arguments):
        value = function(*fresh(arguments))
        results = value if isinstance(value, Either) else [value]
        return [Distribution([as_answer(result, outputs)]) for result in results]
    outcomes: dict[Any, Answer] = {}
    chances: dict[Any, float] = {}
    is_frozen = False
    for path in _paths():
        answer = as_answer(function(*fresh(arguments, path)), outputs)
        key = tuple(_rounded(x) for part in answer for x in flatten(part))
        outcomes.setdefault(key, answer)
        chances[key] = chances.get(key, 0.0) + path.chance
        is_frozen |= path.is_frozen
    answers = list(outcomes.values())
    named = [events(answer) for answer in answers] if events else None
    return [Distribution(answers, list(chances.values()), named, is_frozen and len(answers) > 1)]


def _rounded(value: float | None) -> float | None:
    return round(value, 9) if value is not None and math.isfinite(value) else None


def _paths() -> Iterator[_Path]:
    """Each is to be run before the next is asked for."""
    path: _Path | None = _Path([])
    for _ in range(MAX_PATHS):
        if path is None:
            return
        yield path
        path = path.successor()
    raise TooManyPaths(f"a case may draw in at most {MAX_PATHS} ways: use fewer draws")
