"""Whatever student code returns, as plain data."""

from __future__ import annotations

import copy
import numbers
import sys
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

import numpy as np

MAX_RETURNED_NUMBERS = 20_000
MAX_RETURNED_DEPTH = 8
MAX_RETURNED_TEXT = 300
_SCALARS = {float, int, np.float64, np.int64}
_FLOAT64 = np.dtype(float)


class _TooBig(Exception):
    pass


class HeldValue(list[float | None]):
    """The entries of a result that is more than a table. `plain` takes the result in its place."""

    def value(self) -> Any:
        raise NotImplementedError


def _is_tensor(value: Any) -> bool:
    torch = sys.modules.get("torch")
    return torch is not None and isinstance(value, torch.Tensor)


def snapshot(value: Any) -> Any:
    """A copy of a result that a later call could change. Objects that are not data are shared."""
    if _is_tensor(value):
        return value.detach().clone()  # one that carries a gradient cannot be deep-copied
    if type(value) in (list, tuple):
        return type(value)(map(snapshot, value))
    if type(value) is dict:
        return {key: snapshot(each) for key, each in value.items()}
    return copy.deepcopy(value) if isinstance(value, (np.ndarray, list, dict)) else value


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
            if isinstance(item, HeldValue):
                return convert(item.value(), depth)
            room -= len(item) + 1
            if room < 0 or depth > MAX_RETURNED_DEPTH:
                raise _TooBig
            return tuple([float(x) if type(x) in _SCALARS else convert(x, depth + 1) for x in item])
        if isinstance(item, (np.ndarray, np.generic)) and item.dtype.kind in "biuf":
            if item.size > room:
                raise _TooBig
            if item.ndim == 1 and item.dtype is _FLOAT64 and type(item) is np.ndarray:
                room -= item.size + 1  # the usual result, which needs no look at each entry
                return tuple(item.tolist())
            inner = convert(item.tolist(), depth) if item.ndim else float(item.item())
            return ("half", inner) if item.dtype == np.float16 else inner
        if isinstance(item, (str, bytes)):
            return ("text", str(item[:MAX_RETURNED_TEXT]))
        if isinstance(item, numbers.Number) and not isinstance(item, complex):
            return float(item)  # type: ignore[arg-type]
        if isinstance(item, Mapping):
            return ("dict", *convert(list(islice(item.items(), room + 1)), depth))
        if _is_tensor(item):
            return convert(item.numpy(force=True), depth)  # even if it carries a gradient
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
