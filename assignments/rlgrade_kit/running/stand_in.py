"""A right version of a student's wrong function, for follow-through credit.

It asks the judge for the answer, and hands it over as the student's own version would.
"""

from __future__ import annotations

import copy
import inspect
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np

from rlgrade_kit.running.wire import plain

# More than an answer may hold: the bigger maze's P has over 20,000.
_MAX_ARGUMENT_NUMBERS = 50_000


class StandIn:
    def __init__(
        self, own: Any, parameters: list[str], may_call_own: bool, ask: Callable[[Any], Any]
    ) -> None:
        self._own = own
        self._parameters = parameters
        self._ask = ask
        self._answers: dict[Any, Any] = {}
        self._has_watched = not (may_call_own and callable(own))
        self._is_watching = False
        self._sample: Any = None
        self._updates_argument: int | None = None

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if self._is_watching:
            return self._own(*args, **kwargs)  # it is recursive
        arguments = self._by_position(args, kwargs)
        if not self._has_watched:
            self._watch_own(arguments)
        question = plain(arguments, _MAX_ARGUMENT_NUMBERS)
        if question not in self._answers:
            self._answers[question] = self._ask(question)
        answer = self._answers[question]
        if answer is None:
            raise ValueError("these arguments are not ones that the function is defined for")
        if self._updates_argument is not None:
            table = arguments[self._updates_argument]
            for index, value in enumerate(answer[0]):
                table[index] = value
            return table
        if len(answer) == 1:
            return _in_container_of(self._sample, answer[0])
        has_samples = isinstance(self._sample, (tuple, list)) and len(self._sample) == len(answer)
        samples = self._sample if has_samples else [None] * len(answer)
        return tuple(map(_in_container_of, samples, answer))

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
        self._has_watched = self._is_watching = True
        try:
            copies = copy.deepcopy(arguments)
            self._sample = self._own(*copies)
            for position, argument in enumerate(copies):
                if argument is self._sample and self._parameters[position] in ("v0", "q0"):
                    self._updates_argument = position
        except Exception:
            self._sample = None
        finally:
            self._is_watching = False


def _in_container_of(sample: Any, value: Any) -> Any:
    if not isinstance(value, list):
        return value
    if isinstance(sample, Mapping):
        key, inner = next(iter(sample.items()), (0, None))
        table: dict[Any, Any] = (
            defaultdict(sample.default_factory) if isinstance(sample, defaultdict) else {}
        )
        array = np.array(value)
        if not isinstance(key, tuple):
            table.update((index, _in_container_of(inner, row)) for index, row in enumerate(value))
        else:
            for index in np.ndindex(array.shape[: len(key)]):
                table[index] = _in_container_of(inner, array[index].tolist())
        return table
    if isinstance(sample, (list, tuple)):
        rows = [_in_container_of(sample[0] if sample else None, row) for row in value]
        return tuple(rows) if isinstance(sample, tuple) else rows
    return iter(list(value)) if isinstance(sample, Iterator) else np.array(value)
