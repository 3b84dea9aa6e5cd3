"""Reading a returned value, in whichever container it came, and comparing it.

An answer is a list with one entry per output of the function, each a number or nested lists.
"""

from __future__ import annotations

import contextlib
import math
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

Answer = list[Any]
Shape = tuple[int, ...]
FLOAT16_TOLERANCE = 2e-3


class Output(NamedTuple):
    """One thing that a function returns.

    table: by state (then action). transitions: P[S,A,S]. list: one number per step.
    actions: one per state; the expected answer marks every best action with 1.
    """

    name: str
    form: Literal["table", "transitions", "list", "number", "actions", "episode"] = "table"


class Malformed(ValueError):
    """The value is of the wrong type or shape; the message says how."""


def read_answer(value: Any, outputs: Sequence[Output], like: Answer) -> Answer:
    """A `wire.plain` value in the shape of the expected answer `like`."""
    if value is None:
        raise Malformed("It returned None. Is a return statement missing?")
    parts = [value]
    if len(outputs) > 1:
        parts = value
        if not _is_sequence(value) or len(value) != len(outputs):
            names = ", ".join(output.name for output in outputs)
            raise Malformed(f"It should return ({names}), but returned {_describe(value)}.")
    return [_read_output(*each) for each in zip(parts, outputs, like)]


def as_table(value: Any, shape: int | Shape) -> Any:
    """A value table in any accepted container, as a float array."""
    import numpy as np

    from rlgrade_kit._runtime.values.plain import plain

    sizes = (shape,) if isinstance(shape, int) else tuple(shape)
    if isinstance(value, np.ndarray) and value.shape == sizes:
        return value.astype(float)
    return np.array(_read_table(plain(value), sizes, "the result", "table"))


def has_float16(value: Any) -> bool:
    if not isinstance(value, (list, tuple)):
        return False
    return _tag(value) == "half" or any(has_float16(x) for x in value if type(x) is not float)


def shape_of(nested: Any) -> Shape:
    if not isinstance(nested, list):
        return ()
    return (len(nested), *shape_of(nested[0])) if nested else (0,)


def flatten(nested: Any) -> list[Any]:
    flat = nested if isinstance(nested, list) else [nested]
    while flat and isinstance(flat[0], list):
        flat = [item for row in flat for item in row]
    return flat


def gaps(actual: Any, expected: Any, output: Output, unit: float = 1.0) -> list[float]:
    """How far off each entry is, relative to `unit` + the largest expected entry."""
    if output.form == "actions":
        return [
            0.0 if action in range(len(best)) and best[int(action)] else math.inf
            for action, best in zip(actual, expected)
        ]
    yours, wanted = flatten(actual), flatten(expected)
    if len(yours) != len(wanted):
        return [math.inf]
    if yours == wanted:
        return [0.0] * len(wanted)
    # Of a step's four fields only the reward is an amount. The others are not on its scale.
    amounts = slice(2, None, 4) if output.form == "episode" else slice(None)
    sizes = (abs(x) for x in wanted[amounts] if x is not None and math.isfinite(x))
    scale = unit + max(sizes, default=0)
    found = list(map(_gap, yours, wanted))
    found[amounts] = [gap / scale for gap in found[amounts]]
    return found


def distance(
    actual: Answer, expected: Answer, outputs: Sequence[Output], unit: float = 1.0
) -> float:
    return max(max(gaps(*each, unit), default=0.0) for each in zip(actual, expected, outputs))


def _gap(actual: float | None, expected: float | None) -> float:
    if actual is None or expected is None:
        return 0.0 if actual is expected else math.inf
    if math.isfinite(actual) and math.isfinite(expected):
        return abs(actual - expected)
    # Only a mistake's model expects NaN or infinity.
    return math.inf if math.isfinite(actual) or math.isfinite(expected) else 0.0


def _read_output(value: Any, output: Output, like: Any) -> Any:
    if output.form == "episode":
        return _read_episode(value)
    shape = shape_of(like)
    if output.form == "list" and _is_sequence(_unwrap(value)):
        while _is_single(value) and _is_sequence(_unwrap(_unwrap(value)[0])):
            value = _unwrap(value)[0]
        shape = (len(_unwrap(value)),)  # a wrong length is a wrong answer that may have a name
    return _read_table(value, shape[:1] if output.form == "actions" else shape, *output)


def _read_table(value: Any, shape: Shape, name: str, form: str) -> Any:
    """An extra axis of length 1 is ignored, wherever it is."""
    try:
        return _read_axis(_unwrap(value), shape, name, form)
    except Malformed:
        if _is_single(value):
            with contextlib.suppress(Malformed):
                return _read_table(_unwrap(value)[0], shape, name, form)
        raise


def _read_axis(value: Any, shape: Shape, name: str, form: str) -> Any:
    if not shape:
        if type(value) is not float:
            raise Malformed(f"{name} should be a number, but is {_describe(value)}.")
        return value
    size = shape[0]
    if _tag(value) == "dict":
        value = _dict_rows(value[1:], shape, name)
    if not _is_sequence(value):
        raise Malformed(f"{name} should hold {size} entries, but is {_describe(value)}.")
    if len(value) == size + 1 and _is_terminal_slot(value, len(shape), form):
        value = value[:size]
    if len(value) != size:
        raise Malformed(f"{name} has the wrong shape: {len(value)} entries, not {size}.")
    if len(shape) == 1 and all(type(item) is float for item in value):
        return list(value)
    return [_read_table(row, shape[1:], f"{name}[{i}]", form) for i, row in enumerate(value)]


def _dict_rows(pairs: Sequence[Any], shape: Shape, name: str) -> list[Any]:
    """A dict by index or by tuple of indices, as a list by first index."""
    rows: list[Any] = [["dict"] if shape[1:] else 0.0 for _ in range(shape[0] + 1)]
    for pair in pairs:
        if not _is_sequence(pair) or len(pair) != 2:
            raise Malformed(f"{name} is not a dict that can be read.")
        key, item = pair
        index, *rest = key if _is_sequence(key) and key else [key]
        if index is None:
            continue
        if type(index) is not float or index not in range(shape[0] + 1):
            raise Malformed(f"{name} has a key that is not in 0 to {shape[0] - 1}.")
        if not rest:
            rows[int(index)] = item
        elif isinstance(rows[int(index)], list) and _tag(rows[int(index)]) == "dict":
            rows[int(index)].append([rest, item])
        else:
            raise Malformed(f"{name} has a key with too many parts.")
    return rows if rows[-1] not in (0.0, ["dict"]) else rows[:-1]


def _is_terminal_slot(rows: Sequence[Any], dimensions: int, form: str) -> bool:
    last = _unwrap(rows[-1])
    if form == "transitions":
        if dimensions == 3:
            return True  # what follows the end cannot matter
        numbers = [_unwrap(_unwrap(item)[0] if _is_single(item) else item) for item in rows]
        if all(type(x) is float for x in numbers) and abs(sum(numbers) - 1) < FLOAT16_TOLERANCE:
            return True  # the chance of terminating, spelt out
    return _is_zero(last)


def _is_zero(value: Any) -> bool:
    value = _unwrap(value)
    if _tag(value) == "dict":
        return all(_is_sequence(pair) and _is_zero(pair[1:]) for pair in value[1:])
    return all(map(_is_zero, value)) if _is_sequence(value) else value in (0.0, None)


def _read_episode(value: Any) -> list[list[float | None]]:
    if not _is_sequence(value):
        raise Malformed(f"The episode should be a list of steps, but is {_describe(value)}.")
    steps = []
    for t, step in enumerate(value):
        if not _is_sequence(step) or len(step) != 4:
            raise Malformed(
                f"Step {t} should be (state, action, reward, next_state), but is {_describe(step)}."
            )
        fields = [_unwrap(field) for field in step]
        for name, field in zip(("state", "action", "reward", "next_state"), fields):
            if type(field) is not float and (field is not None or name != "next_state"):
                raise Malformed(f"Step {t}'s {name} should be a number, but is {_describe(field)}.")
        steps.append(fields)
    return steps


def _tag(value: Any) -> str | None:
    tagged = isinstance(value, (list, tuple)) and value and isinstance(value[0], str)
    return value[0] if tagged else None


def _unwrap(value: Any) -> Any:
    return value[1] if _tag(value) == "half" and len(value) == 2 else value


def _is_sequence(value: Any) -> bool:
    return isinstance(value, (list, tuple)) and _tag(value) is None


def _is_single(value: Any) -> bool:
    return _is_sequence(_unwrap(value)) and len(_unwrap(value)) == 1


def _describe(value: Any) -> str:
    value = _unwrap(value)
    if value is None:
        return "None"
    if type(value) is float:
        return f"the number {value:g}"
    if _is_sequence(value):
        return f"a sequence of {len(value)}"
    if _tag(value) == "text":
        return f"the string {str(value[-1])[:60]!r}"
    if _tag(value) == "other":
        return str(value[-1])[:80]
    return f"a {_tag(value)}" if _tag(value) in ("dict", "set") else "something that cannot be read"
