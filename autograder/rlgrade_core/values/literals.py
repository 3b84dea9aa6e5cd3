"""The values that a course's own function takes and returns, as code and as JSON data.

These are numbers, strings, arrays, and lists, tuples and dicts of them, in any arrangement.
"""

from __future__ import annotations

from collections import defaultdict
from typing import Any

import numpy as np

from rlgrade_core.step import Step
from rlgrade_core.values.base import code_of

_SCALARS = (bool, int, float, str, type(None))
_FACTORIES = {each.__name__: each for each in (float, int, list)}


class NotLiteral(Exception):
    """A value, such as a function or an environment, cannot be written down."""


def literal_code(value: Any) -> str:
    """Python code that makes the value. Raises NotLiteral."""
    kind = type(value)
    if isinstance(value, np.generic):
        return literal_code(value.item())
    if kind in _SCALARS:
        return code_of(value) if kind is not float or np.isfinite(value) else f'float("{value}")'
    if kind is np.ndarray:
        return f"np.array({literal_code(value.tolist())})"
    if f"{kind.__module__}.{kind.__name__}" == "torch.Tensor":
        gradient = ", requires_grad=True" if value.requires_grad else ""
        # Through text, a float32 keeps only the digits that it has.
        array = value.detach().numpy()
        shown = array.astype(str).astype(float) if value.is_floating_point() else array
        return f"torch.tensor({literal_code(shown.tolist())}, dtype={value.dtype}{gradient})"
    if kind in (dict, defaultdict):
        entries = ", ".join(f"{literal_code(k)}: {literal_code(x)}" for k, x in value.items())
        if kind is dict:
            return f"{{{entries}}}"
        return f"defaultdict({_factory_name(value)}, {{{entries}}})"
    if kind not in (list, tuple, Step):
        raise NotLiteral
    items = ", ".join(map(literal_code, value))
    if kind is list:
        return f"[{items}]"
    if kind is Step:
        return f"Step({items})"
    return f"({items},)" if len(value) == 1 else f"({items})"


def as_data(value: Any) -> Any:
    """The value as JSON data, from which `from_data` makes it again. Raises NotLiteral."""
    kind = type(value)
    if isinstance(value, np.generic):
        return as_data(value.item())
    if kind in _SCALARS:
        return value
    if kind is np.ndarray and value.dtype.kind in "bif":
        return ["array", value.tolist()]
    if kind is defaultdict:
        return [_factory_name(value), *map(as_data, value.items())]
    if kind in (list, tuple, Step, dict):
        return [f"a {kind.__name__}", *map(as_data, value.items() if kind is dict else value)]
    raise NotLiteral


def from_data(data: Any) -> Any:
    """The value that `as_data` gave this for. Other data may raise any exception."""
    if not isinstance(data, list):
        return data
    tag, *rest = data
    if tag == "array":
        return np.array(rest[0])
    items = list(map(from_data, rest))
    if tag in _FACTORIES:
        return defaultdict(_FACTORIES[tag], items)
    makers: Any = {"a list": list, "a tuple": tuple, "a Step": Step._make, "a dict": dict}
    return makers[tag](items)


def _factory_name(table: Any) -> str:
    if table.default_factory not in _FACTORIES.values():
        raise NotLiteral
    return str(table.default_factory.__name__)
