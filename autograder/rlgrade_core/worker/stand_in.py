"""A right version of a student's wrong function, for follow-through credit.

It asks the judge for the answer, and hands it over as the student's own version would.
"""

from __future__ import annotations

import copy
import inspect
import random
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from itertools import accumulate, chain, repeat
from typing import Any

import numpy as np

from rlgrade_core.values.plain import plain

# More than an answer may hold: the bigger maze's P has over 20,000.
_MAX_ARGUMENT_NUMBERS = 50_000


class StandIn:
    """A function that asks the judge for each answer, in place of the student's `own`.

    `tables` are the positions of the arguments that the student's version may update in place.
    """

    def __init__(
        self,
        own: Any,
        parameters: list[str],
        tables: list[int],
        may_call_own: bool,
        ask: Callable[[Any], Any],
    ) -> None:
        self._own = own
        self._parameters = parameters
        self._tables = tables
        self._ask = ask
        self._known: dict[Any, tuple[Any, Any]] = {}
        self._must_watch = may_call_own and callable(own)
        self._is_watching = False
        self._sample: Any = None
        self._updates_argument: int | None = None

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if self._is_watching:
            return self._own(*args, **kwargs)  # it is recursive
        arguments = self._by_position(args, kwargs)
        question = plain(arguments, _MAX_ARGUMENT_NUMBERS)
        if question not in self._known:
            if self._must_watch:
                self._watch_own(arguments)
            self._known[question] = self._ask(question), self._sample
        outcomes, sample = self._known[question]
        if outcomes is None:
            raise ValueError("these arguments are not ones that the function is defined for")
        answer = copy.deepcopy(_drawn(outcomes[0], outcomes[1], arguments))
        if self._updates_argument is not None:
            table = arguments[self._updates_argument]
            for index, value in enumerate(answer[0]):
                table[index] = value
            return table
        if len(answer) == 1:
            return _in_container_of(sample, answer[0])
        has_samples = isinstance(sample, (tuple, list)) and len(sample) == len(answer)
        return tuple(map(_in_container_of, sample if has_samples else [None] * len(answer), answer))

    def _by_position(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> list[Any]:
        wanted = len(self._parameters)
        if len(args) >= wanted:
            return list(args[:wanted])
        if not callable(self._own):
            return [*args, *(kwargs[name] for name in self._parameters[len(args) :])]
        bound = inspect.signature(self._own).bind(*args, **kwargs)
        bound.apply_defaults()
        return list(bound.arguments.values())[:wanted]

    def _watch_own(self, arguments: list[Any]) -> None:
        """Call the student's version on copies, to learn which containers it answers in.

        Once is enough, unless it answers in dicts, whose keys vary.
        """
        self._is_watching = True
        try:
            copies = copy.deepcopy(arguments)
            self._sample = self._own(*copies)
        except BaseException:  # exit() too
            return
        finally:
            self._is_watching = False
        parts = self._sample if isinstance(self._sample, tuple) else [self._sample]
        self._must_watch = any(isinstance(part, Mapping) for part in parts)
        for position, argument in enumerate(copies):
            if argument is self._sample and position in self._tables:
                self._updates_argument = position


def _drawn(answers: list[Any], chances: list[float], arguments: list[Any]) -> Any:
    """One answer, drawn by the caller's generator so that a mistake in seeding it shows."""
    if len(answers) == 1:
        return answers[0]
    generator = next((each for each in arguments if hasattr(each, "random")), random)
    totals = list(accumulate(chances))
    return answers[bisect(totals, generator.random() * totals[-1])]


def _in_container_of(sample: Any, value: Any) -> Any:
    """The value in the same kind of container as the sample; in an array, if there is none."""
    if not isinstance(value, list):
        return value
    if isinstance(sample, Mapping):
        return _as_dict(sample, np.array(value))
    if isinstance(sample, (list, tuple)):
        samples = chain(sample, repeat(sample[0] if sample else None))
        rows = list(map(_in_container_of, samples, value))
        return tuple(rows) if isinstance(sample, tuple) else rows
    if isinstance(sample, np.ndarray) and sample.ndim == np.ndim(value) + 1:
        return np.expand_dims(value, -1 if sample.shape[-1] == 1 else 0)  # a column, or a row
    return iter(list(value)) if isinstance(sample, Iterator) else np.array(value)


def _as_dict(sample: Mapping[Any, Any], array: Any) -> dict[Any, Any]:
    """The array as a dict like the sample, with the sample's keys and those of all but zeros."""
    factory = getattr(sample, "default_factory", None)
    table: dict[Any, Any] = defaultdict(factory) if factory else {}
    table = Counter() if isinstance(sample, Counter) else table
    some_key, some_item = next(iter(sample.items()), (0, factory and factory()))
    for index in np.ndindex(array.shape[: np.size(some_key)]):
        key = index if isinstance(some_key, tuple) else index[0]
        if key in sample or array[index].any():
            table[key] = _in_container_of(sample.get(key, some_item), array[index].tolist())
    return table
