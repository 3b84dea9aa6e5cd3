"""An algorithm's updates, worked out in numbers.

The inputs are replaced by numbers that remember their arithmetic, so the working is always that
of the code that ran, mistakes included.
"""

from __future__ import annotations

import contextlib
import math
import operator
from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from typing import Any, NamedTuple, TypeVar

import numpy as np

from rlgrade.exercise.bounds import bounded
from rlgrade_core.values.base import number
from rlgrade_kit import Step

T = TypeVar("T")
_MAX_FORMULA = 90
_SECONDS = 2
_SUM, _PRODUCT, _ATOM = 1, 2, 3


class Update(NamedTuple):
    """One assignment to an entry of a table, and its arithmetic in words. A remark has no entry."""

    entry: str
    value: Any
    text: str


class _Log:
    def __init__(self) -> None:
        self.updates: list[Update] = []
        self.place: list[str] = []


_log: ContextVar[_Log | None] = ContextVar("log", default=None)


def _operation(
    apply: Callable[[Any, Any], Any], sign: str, level: int, reflected: bool = False
) -> Callable[[Any, Any], Any]:
    def method(self: _Worked, other: Any) -> Any:
        left, right = (other, self) if reflected else (self, other)
        if not isinstance(other, (int, float)):
            return apply(other, float(self)) if reflected else apply(float(self), other)
        if sign == "+" and left == 0 and isinstance(left, int):
            return right  # where sum() starts
        value = apply(float(left), float(right))
        formula = f"{_operand(left, level)} {sign} {_operand(right, level + (sign in '−/'))}"
        return _Worked(value, formula, level) if len(formula) <= _MAX_FORMULA else _Worked(value)

    return method


class _Worked(float):
    # Makes numpy's scalars leave the arithmetic to this class.
    __array_priority__ = 100.0
    formula: str
    level: int

    def __new__(cls, value: float, formula: str = "", level: int = _ATOM) -> _Worked:
        worked = super().__new__(cls, value)
        worked.formula, worked.level = formula, level
        return worked

    __add__ = _operation(operator.add, "+", _SUM)
    __radd__ = _operation(operator.add, "+", _SUM, True)
    __sub__ = _operation(operator.sub, "−", _SUM)
    __rsub__ = _operation(operator.sub, "−", _SUM, True)
    __mul__ = _operation(operator.mul, "×", _PRODUCT)
    __rmul__ = _operation(operator.mul, "×", _PRODUCT, True)
    __truediv__ = _operation(operator.truediv, "/", _PRODUCT)
    __rtruediv__ = _operation(operator.truediv, "/", _PRODUCT, True)


def _operand(value: float, level: int) -> str:
    if isinstance(value, _Worked) and value.formula:
        return value.formula if value.level >= level else f"({value.formula})"
    return number(float(value), 4) if value >= 0 else f"({number(float(value), 4)})"


def is_showing() -> bool:
    """Whether updates are being noted, for working that takes time to make."""
    return _log.get() is not None


def worked(value: float) -> float:
    """A number whose arithmetic is to be shown, though no input takes part in it."""
    return _Worked(value) if _log.get() else value


def shown(
    name: str, index: int | tuple[int, ...], value: T, step: int | None = None, because: str = ""
) -> T:
    """Note an update of `name[index]`, and return its value."""
    log = _log.get()
    if log is None:
        return value
    indices = index if isinstance(index, tuple) else (index,)
    entry = f"{name}[{', '.join(map(str, indices))}]" if indices else name
    place = ", ".join([*log.place, *([] if step is None else [f"step {step}"])])
    result = number(float(value)) if isinstance(value, (int, float)) else str(value)
    text = " = ".join(filter(None, [entry, getattr(value, "formula", ""), result]))
    text += f", from {because}" * bool(because)
    log.updates.append(Update(entry, value, f"{place}: {text}" if place else text))
    return _Worked(value) if isinstance(value, float) else value  # type: ignore[return-value]


def remark(decision: Any, text: Callable[[], str]) -> None:
    """Note why the run goes on as it does. Two runs part here if they decide differently."""
    if log := _log.get():
        place = ", ".join(log.place)
        log.updates.append(Update("", decision, f"{place}: {text()}" if place else text()))


@contextlib.contextmanager
def unshown() -> Iterator[None]:
    """For work that is no part of the answer that the working leads to."""
    token = _log.set(None)
    try:
        yield
    finally:
        _log.reset(token)


def numbered(label: str, items: Iterable[T]) -> Iterator[T]:
    """Go through episodes or sweeps, counting from 1, so that the working says which it is."""
    log = _log.get()
    if log is None:
        return iter(items)

    def counting(place: list[str]) -> Iterator[T]:
        for count, item in enumerate(items, 1):
            log.place = [*place, f"{label} {count}"]
            yield item
        log.place = place

    return counting(log.place)


def updates_of(function: Callable[..., Any], arguments: Iterable[Any]) -> list[Update]:
    """Those made before any exception."""
    log = _Log()
    token = _log.set(log)
    try:
        with np.errstate(all="ignore"), contextlib.suppress(Exception):
            bounded(_SECONDS, function, *map(_remembering, arguments))
    finally:
        _log.reset(token)
    return log.updates


def _remembering(argument: Any) -> Any:
    if isinstance(argument, Step):
        return argument._replace(reward=_Worked(argument.reward))
    if isinstance(argument, list):
        return [_remembering(item) for item in argument]
    return _Worked(argument) if isinstance(argument, float) else argument


def first_difference(right: list[Update], wrong: list[Update]) -> str:
    for position in range(max(len(right), len(wrong))):
        pair = [each[position] if position < len(each) else None for each in (right, wrong)]
        if not _are_alike(*pair):
            expected, yours = (each.text if each else "no further update" for each in pair)
            kind = "update" if all(each.entry for each in pair if each) else "decision"
            return f"The first {kind} that differs:\n  right: {expected}\n  yours: {yours}"
    return ""


def _are_alike(right: Update | None, wrong: Update | None) -> bool:
    if not right or not wrong or right.entry != wrong.entry:
        return False
    if isinstance(right.value, (int, float)):
        return math.isclose(right.value, wrong.value, rel_tol=1e-9, abs_tol=1e-9)
    return bool(right.value == wrong.value)
