"""The functions that mutants call to cap, clip, round or cut off. Each mutant has a copy."""

from collections.abc import Callable
from itertools import islice
from typing import Any

import numpy as np


def _each_float(value: Any, change: Callable[[Any], Any]) -> Any:
    """The value with each float changed. Ints are left alone: they may be states or actions."""
    if isinstance(value, (list, tuple)):
        items = [_each_float(item, change) for item in value]
        return getattr(value, "_make", type(value))(items)
    return change(value) if np.asarray(value).dtype.kind == "f" else value


def at_most(value: Any, limit: float) -> Any:
    return _each_float(value, lambda x: np.minimum(x, limit))


def at_least(value: Any, limit: float) -> Any:
    return _each_float(value, lambda x: np.maximum(x, limit))


def rounded(value: Any, places: int) -> Any:
    return _each_float(value, lambda x: np.round(x, places))


def zero_below(value: Any, limit: float) -> Any:
    return _each_float(value, lambda x: x * (abs(x) >= limit))


def one_or_at_most(value: float, limit: float) -> float:
    return value if value == 1 else min(value, limit)


def count_at_most(value: Any, limit: int) -> Any:
    return np.minimum(value, limit)


def only_first(items: Any, limit: int) -> list[Any]:
    return list(islice(items, limit))
