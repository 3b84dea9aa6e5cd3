"""How a worksheet describes its questions to the engine."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rlgrade.exercise.working import Update, updates_of
from rlgrade_kit._runtime.typed.forms import Form

Numbers = Mapping[str, Any]


def tolerance(decimals: int) -> float:
    """Half a unit in the last place, so a half may go either way, and room for float32."""
    return 0.5 * 10.0**-decimals + 2e-6


def are_close(typed: Sequence[float], exact: Sequence[float], decimals: int) -> bool:
    limit = tolerance(decimals)
    return len(typed) == len(exact) and all(abs(a - b) <= limit for a, b in zip(typed, exact))


@dataclass(frozen=True, eq=False)
class Concept:
    """The same for every student. `right` is the answer as it is read: a tuple."""

    name: str
    points: float
    form: Form
    right: tuple[Any, ...]
    explanation: str
    decimals: int = 2

    def accepts(self, value: tuple[Any, ...]) -> bool:
        if self.form.kind == "numbers":
            return are_close(value, self.right, self.decimals)
        return value == self.right


@dataclass(frozen=True, eq=False)
class Trace:
    """A calculation by hand, on the numbers that `draw` gives an id.

    `reference` and `model` take their values by position. The reference decides what is right. The
    model is made of parts, and gives the working and the results of mistakes.
    """

    name: str
    points: float
    size: int
    draw: Callable[[str], Numbers]
    reference: Callable[..., Any]
    model: Callable[..., Any]
    decimals: int = 2

    @property
    def form(self) -> Form:
        return Form("numbers", self.size)

    def exact(self, numbers: Numbers) -> list[float]:
        return [float(each) for each in self.reference(*numbers.values())]

    def working(self, numbers: Numbers) -> list[Update]:
        """Entries that are 0 are left out."""
        return [each for each in updates_of(self.model, numbers.values()) if each.value]


Question = Concept | Trace
