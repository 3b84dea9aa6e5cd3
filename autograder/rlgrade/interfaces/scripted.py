"""The interface of a class, whose methods are called in a scripted order."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rlgrade.interfaces.function import Exercise
from rlgrade_core.values.base import ValueType
from rlgrade_core.values.inputs import Inputs
from rlgrade_core.values.outputs import Output
from rlgrade_core.values.scalars import Index, Number
from rlgrade_core.values.script import MethodCall, MethodCalls, MethodResults

_TYPES: dict[str, ValueType] = {
    "state": Index(),
    "next_state": Index(),
    "action": Index(axis="A"),
    "next_action": Index(axis="A"),
    "reward": Number((0.0, 1.0, -1.0, 0.5), is_amount=True),
}


def tell(method: str, /, on: int = 0, **arguments: Any) -> MethodCall:
    """A call whose result does not count. Its arguments are passed by position, in this order."""
    usual = {n: kind for n, kind in _TYPES.items() if n in arguments and kind.fits(arguments[n])}
    types = Inputs.of(arguments, usual).types
    return MethodCall(method, [(types[name], x) for name, x in arguments.items()], False, on)


def ask(method: str, /, on: int = 0, **arguments: Any) -> MethodCall:
    """A call whose result is compared. Each number `on` stands for an object of its own."""
    return tell(method, on, **arguments)._replace(is_asked=True)


@dataclass(eq=False)
class Class(Exercise):
    """A class to write. A case gives its constructor's arguments, and `calls` to its methods."""

    outputs: Sequence[Output] = (Output("results", MethodResults()),)

    def __post_init__(self) -> None:
        super().__post_init__()
        self.parameters.append("calls")
        script, last = MethodCalls(), len(self.parameters) - 1
        self.model = script.driving(self.model or self.reference, last)
        self.answers = [script.driving(each, last) for each in self.answers] or [self.model]
