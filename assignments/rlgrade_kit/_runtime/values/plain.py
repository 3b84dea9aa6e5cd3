"""Values as JSON: arguments on their way to student code, and whatever it returns."""

from __future__ import annotations

import numbers
import random
from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from typing import Any

import numpy as np

from rlgrade_kit.env import Outcome, TabularEnv
from rlgrade_kit.step import Step

MAX_RETURNED_NUMBERS = 20_000
MAX_RETURNED_DEPTH = 8
MAX_RETURNED_TEXT = 300
_SCALARS = {float, int, np.float64, np.int64}


class Rng:
    """Stands in a case for the generator, which is made where the student's code runs."""

    def __repr__(self) -> str:
        return "np.random.default_rng()"


def encode(argument: Any) -> Any:
    """An argument as JSON data."""
    if isinstance(argument, list):
        if argument and isinstance(argument[0], Step):
            return {"steps": argument}
        return [encode(item) for item in argument]
    if isinstance(argument, np.ndarray):
        return {"array": argument.tolist()}
    if isinstance(argument, np.generic):
        return argument.item()
    if isinstance(argument, Rng):
        return {"rng": None}
    if isinstance(argument, TabularEnv):
        return {"env": [argument.outcomes, argument.start, argument.time_limit]}
    if argument is None or isinstance(argument, (int, float, str)):
        return argument
    raise TypeError(f"a {type(argument).__name__} cannot be an argument of a graded function")


def copier(encoded: Any, rng: Any, env_generator: random.Random) -> Callable[[], Any]:
    """A function that makes a fresh copy of an encoded argument; the generators run on."""
    if isinstance(encoded, list):
        items = [copier(item, rng, env_generator) for item in encoded]
        return lambda: [item() for item in items]
    if not isinstance(encoded, dict):
        return lambda: encoded
    if "steps" in encoded:
        return list(map(Step._make, encoded["steps"])).copy
    if "array" in encoded:
        return np.array(encoded["array"]).copy
    if "rng" in encoded:
        return lambda: rng
    table, start, time_limit = encoded["env"]
    outcomes = tuple(tuple(tuple(map(Outcome._make, each)) for each in row) for row in table)
    return lambda: TabularEnv(outcomes, tuple(start), time_limit, env_generator)


class _TooBig(Exception):
    pass


def plain(value: Any, room: int = MAX_RETURNED_NUMBERS) -> Any:
    """Any value as floats, None and tuples, so that no method of the student's is left in it.

    What is not a number or a sequence is a tuple that starts with a word: ("dict", *pairs),
    ("set", *items), ("half", float16 numbers), ("text", string) or ("other", description).
    """

    def convert(item: Any, depth: int) -> Any:
        nonlocal room
        if item is None:
            return None
        if isinstance(item, (list, tuple)):
            room -= len(item) + 1
            if room < 0 or depth > MAX_RETURNED_DEPTH:
                raise _TooBig
            return tuple([float(x) if type(x) in _SCALARS else convert(x, depth + 1) for x in item])
        if isinstance(item, (np.ndarray, np.generic)) and item.dtype.kind in "biuf":
            if item.size > room:
                raise _TooBig
            inner = convert(item.tolist(), depth) if item.ndim else float(item.item())
            return ("half", inner) if item.dtype == np.float16 else inner
        if isinstance(item, (str, bytes)):
            return ("text", str(item[:MAX_RETURNED_TEXT]))
        if isinstance(item, numbers.Number) and not isinstance(item, complex):
            return float(item)  # type: ignore[arg-type]
        if isinstance(item, Mapping):
            return ("dict", *convert(list(islice(item.items(), room + 1)), depth))
        if hasattr(item, "__array__") and not isinstance(item, (np.ndarray, np.generic)):
            return convert(np.asarray(item), depth)
        if isinstance(item, (set, frozenset)):
            return ("set", *convert(list(islice(item, room + 1)), depth))
        if isinstance(item, Iterable):
            return convert(list(islice(item, room + 1)), depth)
        return ("other", f"a {type(item).__name__[:60]}")

    try:
        return convert(value, 0)
    except (_TooBig, OverflowError):
        return ("other", "an object that is far too large")
