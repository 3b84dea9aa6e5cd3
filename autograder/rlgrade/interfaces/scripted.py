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
from rlgrade_core.values.script import MethodCall, MethodResults, Script

_TYPES: dict[str, ValueType] = {
    "state": Index(),
    "next_state": Index(),
    "action": Index(axis="A"),
    "next_action": Index(axis="A"),
    "reward": Number((0.0, 1.0, -1.0, 0.5), is_amount=True),
}


def tell(method: str, /, on: int = 0, **arguments: Any) -> MethodCall:
    """A call to a method whose result is ignored, for the `calls` of a `Class`'s case.

        tell("learn", state=0, action=1, reward=2.5, next_state=None)

    The `arguments` are passed by position, in this order; their names tell the grader which are
    states, actions and rewards. `on` is the number of the object that is called. Each number
    stands for an object of its own, which is made at its first call.
    """
    usual = {n: kind for n, kind in _TYPES.items() if n in arguments and kind.fits(arguments[n])}
    types = Inputs.of(arguments, usual).types
    return MethodCall(method, [(types[name], x) for name, x in arguments.items()], False, on)


def ask(method: str, /, on: int = 0, **arguments: Any) -> MethodCall:
    """A call to a method whose result is compared, such as `ask("q_values", state=0)`.

    It takes the same arguments as `tell`. The result must be a number, a list or a table.
    """
    return tell(method, on, **arguments)._replace(is_asked=True)


@dataclass(eq=False)
class Class(Exercise):
    """An exercise in which students write a class. It takes the same arguments as `Exercise`.

    The reference is a class. A case gives its constructor's arguments and, under "calls", a list
    of calls to its methods, made by `tell` and `ask`:

        def one_update(rng):
            calls = [tell("update", action=0, reward=amounts(rng, 1)[0]), ask("values")]
            return {"n_actions": 2, "calls": calls}

        Class(Bandit, 20, [Group("one update", one_update)])
    """

    outputs: Sequence[Output] = (Output("results", MethodResults()),)

    @property
    def own_parameters(self) -> list[str]:
        return self.parameters[:-1]

    def __post_init__(self) -> None:
        super().__post_init__()
        self.parameters.append("calls")
        script, last = Script(), len(self.parameters) - 1
        self.model = script.driving(self.model or self.reference, last)
        self.answers = [script.driving(each, last) for each in self.answers] or [self.model]
