"""Results that are not tables: dicts with any keys, and whatever an exercise's checker judges."""

from __future__ import annotations

import json
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property, partial
from typing import Any

import numpy as np

from rlgrade_core.values.base import Malformed, gap, largest, number
from rlgrade_core.values.containers import describe, is_sequence, tag_of, unwrap
from rlgrade_core.values.plain import HeldValue, plain

# A larger number stays a float, so that a checker cannot take it for a size or a count.
_LARGEST_INTEGER = 10**6
_MOST_DIFFERENCES, _MOST_SHOWN = 4, 400
_ABSENT = object()
_MAKERS: dict[str, Any] = {
    "list": list,
    "tuple": tuple,
    "set": set,
    "frozenset": frozenset,
    "dict": dict,
    "defaultdict": partial(defaultdict, float),
}


class Structure(HeldValue):
    """A result of numbers, strings and None, in dicts, sets, lists, tuples and arrays.

    It is held as JSON `text`, from which `value` makes it afresh. As a list it has its entries in
    order, with None for each that is not a number, so that it can be searched like any result.
    """

    def __init__(self, text: str) -> None:
        self.text = text
        super().__init__(float(x) if _is_number(x) else None for _, x in self._entries)

    @classmethod
    def of(cls, value: Any) -> Structure:
        """What a reference returned. Raises Malformed."""
        return cls.read(plain(value), value)

    @classmethod
    def bare(cls, value: Any) -> Structure | None:
        """A value in a form that is the same whichever sequences hold it. None if it has none."""
        try:
            return cls.read(plain(value), None)
        except Malformed:
            return None

    @classmethod
    def read(cls, data: Any, like: Any) -> Structure:
        """What `plain` made of a value, in the containers that `like` has. Raises Malformed."""
        try:
            return cls(json.dumps(_stored(_natural(data, like))))
        except Malformed:
            raise
        except (TypeError, ValueError):
            raise Malformed("holds something that cannot be read") from None

    def value(self) -> Any:
        return _restored(json.loads(self.text))

    @cached_property
    def _value(self) -> Any:
        return self.value()

    @cached_property
    def _entries(self) -> list[tuple[str, Any]]:
        return [(place, x) for place, x, _ in _paired(self._value, self._value)]

    @property
    def outline(self) -> str:
        """Its keys, and its entries other than numbers."""
        return repr([(place, None if _is_number(x) else _shown(x)) for place, x in self._entries])

    @property
    def has_amounts(self) -> bool:
        """Whether it has floats, and not only what could be right by chance, such as actions."""
        return any(type(x) is float for _, x in self._entries)

    @property
    def has_labels(self) -> bool:
        """Whether some entry is a string or a set, and not an empty one."""
        return any(x and not _is_number(x) for _, x in self._entries)

    def __eq__(self, other: object) -> bool:
        return self.text == other.text if isinstance(other, Structure) else super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __repr__(self) -> str:
        return _shown(self._value, digits=17)

    def show(self) -> str:
        return _cut(_shown(self._value))

    def with_entries(self, numbers: list[float]) -> Structure:
        """The result with these in place of its entries, all of which are numbers."""
        remaining = iter(numbers)

        def replaced(value: Any) -> Any:
            if not (items := _items(value)):
                return next(remaining)
            new = {key: replaced(item) for key, item in items.items()}
            return new if isinstance(value, dict) else list(new.values())

        return Structure.read(plain(replaced(self._value)), self._value)

    def _compared(self, actual: Structure, unit: float) -> Iterator[tuple[str, Any, Any, float]]:
        """Each place in either result, with the actual entry, this one's, and their gap."""
        scale = unit + largest(self)
        for place, yours, wanted in _paired(actual._value, self._value):
            if _is_number(yours) and _is_number(wanted):
                yield place, yours, wanted, gap(yours, wanted) / scale
            else:
                is_same = _shown(yours) == _shown(wanted)
                yield place, yours, wanted, 0.0 if is_same else math.inf

    def gaps(self, actual: Structure, unit: float) -> list[float]:
        """How far off each of the actual entries is. What is missing counts against the last."""
        found = [each[-1] for each in self._compared(actual, unit)]
        last = min(len(actual), len(found)) - 1
        return [*found[:last], max(found[last:])]

    def differences(self, actual: Structure, name: str, tolerance: float, unit: float) -> list[str]:
        """A line for each of the first few keys that are missing, surplus or wrong."""
        keys, values = [], []
        for place, yours, wanted, off in self._compared(actual, unit):
            right, given = _cut(_shown(wanted)), _cut(_shown(yours))
            if yours is _ABSENT:
                keys.append(f"  {name}{place} is missing: expected {right}")
            elif wanted is _ABSENT:
                keys.append(f"  {name}{_cut(place)} should not be there: yours is {given}")
            elif off > tolerance:
                values.append(f"  {name}{place}: expected {right}, yours {given}")
        lines = keys + values
        if (more := len(lines) - _MOST_DIFFERENCES) > 0:
            lines[_MOST_DIFFERENCES:] = [f"  and {more} more entries"]
        return lines


def has_dict(value: Any) -> bool:
    """Whether it is a dict, or a list or a tuple with one in it."""
    if isinstance(value, (list, tuple)):
        return any(map(has_dict, value))
    return isinstance(value, Mapping)


def _is_number(value: Any) -> bool:
    return isinstance(value, (int, float))


def _natural(data: Any, like: Any, is_key: bool = False) -> Any:
    """Plain data as Python values, of the types that `like` has in the same places."""
    data, tag = unwrap(data), tag_of(unwrap(data))
    if data is None:
        return None
    if type(data) is float:
        if isinstance(like, (bool, np.bool_)) and data in (0, 1):
            return bool(data)
        is_whole = data.is_integer() and abs(data) <= _LARGEST_INTEGER
        return int(data) if is_whole and not isinstance(like, (float, np.floating)) else data
    if tag == "text":
        return str(data[-1])
    if tag == "set":
        return (frozenset if is_key else set)(_natural(each, None, True) for each in data[1:])
    if tag == "dict":
        known = like if isinstance(like, Mapping) else {}
        usual = next(iter(known.values()), None)
        pairs = [(_natural(key, None, True), item) for key, item in data[1:]]
        table = {key: _natural(item, known.get(key, usual)) for key, item in pairs}
        return defaultdict(float, table) if isinstance(like, (defaultdict, Counter)) else table
    if not is_sequence(data):
        raise Malformed(f"holds {describe(data)}, which cannot be compared")
    likes = like.tolist() if isinstance(like, np.ndarray) else like
    if not isinstance(likes, (list, tuple)) or not likes:
        likes = [None]
    items = [_natural(x, likes[min(i, len(likes) - 1)], is_key) for i, x in enumerate(data)]
    if isinstance(like, np.ndarray) and _is_table(items):
        return np.array(items)
    return tuple(items) if is_key or isinstance(like, tuple) else items


def _is_table(items: list[Any]) -> bool:
    """Whether these are all numbers, or all tables of one shape."""
    if all(map(_is_number, items)):
        return True
    are_tables = all(isinstance(each, list) and _is_table(each) for each in items)
    return are_tables and len(set(map(np.shape, items))) == 1


def _in_order(keys: Any) -> list[Any]:
    """Keys of any kinds in a fixed order, in which 2 comes before 10."""
    return sorted(keys, key=lambda key: (len(text := _shown(key, 17)), text))


def _stored(value: Any) -> Any:
    kind = type(value).__name__
    if isinstance(value, np.ndarray):
        return [kind, value.tolist()]
    if isinstance(value, dict):
        return [kind, *(_stored((key, value[key])) for key in _in_order(value))]
    if isinstance(value, (set, frozenset)):
        return [kind, *map(_stored, _in_order(value))]
    return [kind, *map(_stored, value)] if kind in _MAKERS else value


def _restored(data: Any) -> Any:
    if not isinstance(data, list):
        return data
    kind, *items = data
    return np.array(items[0]) if kind == "ndarray" else _MAKERS[kind](map(_restored, items))


def _items(value: Any) -> dict[Any, Any] | None:
    """What a dict or a sequence holds, by key or by index. None for any other value."""
    if isinstance(value, np.ndarray):
        value = value.tolist()
    if isinstance(value, (list, tuple)):
        return dict(enumerate(value))
    return value if isinstance(value, dict) else None


def _paired(yours: Any, wanted: Any, place: str = "") -> Iterator[tuple[str, Any, Any]]:
    """Each place, such as "['a'][0]", with what either value has there.

    Where a defaultdict is wanted, a key that either lacks stands for zeros.
    """
    own, right = _items(yours), _items(wanted)
    if isinstance(wanted, dict):
        is_alike = isinstance(yours, dict)
    else:
        is_alike = not isinstance(yours, dict) and len(own or ()) == len(right or ())
    if own is None or right is None or not (own or right) or not is_alike:
        yield place, yours, wanted
    else:
        for key, present in {**own, **right}.items():
            lacking = _zeros(present) if isinstance(wanted, defaultdict) else _ABSENT
            inner = f"{place}[{_shown(key)}]"
            yield from _paired(own.get(key, lacking), right.get(key, lacking), inner)


def _zeros(value: Any) -> Any:
    """What a defaultdict's missing key stands for, beside this value."""
    if isinstance(value, dict):
        return defaultdict(float)
    if (items := _items(value)) is not None:
        return list(map(_zeros, items.values()))
    return 0.0 if _is_number(value) else _ABSENT


def _shown(value: Any, digits: int = 7) -> str:
    """A value as code, with its arrays as lists."""
    show = partial(_shown, digits=digits)
    if isinstance(value, np.ndarray):
        return show(value.tolist())
    if isinstance(value, dict):
        return f"{{{', '.join(f'{show(key)}: {show(x)}' for key, x in value.items())}}}"
    if isinstance(value, (set, frozenset)):
        return f"frozenset([{', '.join(map(show, _in_order(value)))}])"
    if isinstance(value, tuple) and value:
        return f"({', '.join(map(show, value))}{',' if len(value) == 1 else ''})"
    if isinstance(value, (list, tuple)):
        return f"[{', '.join(map(show, value))}]"
    return number(value, digits) if type(value) is float else repr(value)


def _cut(text: str) -> str:
    return text if len(text) <= _MOST_SHOWN else f"{text[:_MOST_SHOWN]} ..."
