"""What a function returns, each part with its value type. Here alone is a type chosen for one.

An answer is a list with one entry for each output: a float, nested lists of floats, or a
`Structure`.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from rlgrade_core.values.base import Malformed, ValueType, flatten
from rlgrade_core.values.chances import Chances
from rlgrade_core.values.checked import Checked
from rlgrade_core.values.containers import describe, is_sequence
from rlgrade_core.values.experience import OneEpisode
from rlgrade_core.values.plain import plain
from rlgrade_core.values.scalars import Index, Number
from rlgrade_core.values.structure import Structure
from rlgrade_core.values.tables import Actions, Array, Series, Transitions

Answer = list[Any]

FORMS: dict[str, ValueType] = {
    "table": Array(),
    "dict": Array(),
    "transitions": Transitions(),
    "list": Series(),
    "number": Number(),
    "actions": Actions(),
    "action": Index(axis="A"),
    "chances": Chances(),
    "episode": OneEpisode(),
}


class Output:
    """One thing that a function returns: `outputs=[Output("V"), Output("policy", "actions")]`.

    `name` is what the feedback calls it. `form` is one of the `FORMS`, or a value type.
    """

    def __init__(self, name: str, form: str | ValueType = "table") -> None:
        self.name, self.form = name, form

    @cached_property
    def type(self) -> ValueType:
        return FORMS[self.form] if isinstance(self.form, str) else self.form


def expected_answer(value: Any, outputs: Sequence[Output]) -> Answer:
    """The answer to expect, given what a reference or a model returned."""
    if value is None and not isinstance(outputs[0].type, Checked):
        raise Malformed("it is None, so a return statement may be missing")
    parts = value if len(outputs) > 1 else [value]
    if not isinstance(parts, (tuple, list, np.ndarray)) or len(parts) != len(outputs):
        raise Malformed(f"it should be {len(outputs)} values, but is {describe(plain(value))}")
    answer = []
    for part, output in zip(parts, outputs):
        try:
            answer.append(output.type.expected(part))
        except Malformed as error:
            raise Malformed(f"{output.name} {error}") from None
        except (TypeError, ValueError):
            raise Malformed(f"{output.name} cannot be {describe(plain(part))}") from None
    return answer


def read_answer(data: Any, outputs: Sequence[Output], like: Answer) -> Answer:
    """A student's answer in the shape of the expected `like`, from what `plain` made of it."""
    if data is None and not (isinstance(like[0], Structure) and like[0].text == "null"):
        raise Malformed("It returned None. Is a return statement missing?")
    if len(outputs) > 1 and (not is_sequence(data) or len(data) != len(outputs)):
        names = ", ".join(output.name for output in outputs)
        raise Malformed(f"It should return ({names}), but returned {describe(data)}.")
    parts = data if len(outputs) > 1 else [data]
    return [out.type.read(part, each, out.name) for part, out, each in zip(parts, outputs, like)]


def entries_of(answer: Answer) -> list[Any]:
    """The entries of all its outputs, in order."""
    return [entry for part in answer for entry in flatten(part)]


def as_returned(expected: Answer, outputs: Sequence[Output]) -> Answer:
    """An answer that right code might give where this one is expected."""
    return [output.type.returned(part) for part, output in zip(expected, outputs)]


def distance(
    actual: Answer, expected: Answer, outputs: Sequence[Output], unit: float = 1.0
) -> float:
    """The largest gap between two answers' entries, relative to the expected one's scale."""
    return max(
        max(output.type.gaps(yours, wanted, unit), default=0.0)
        for yours, wanted, output in zip(actual, expected, outputs)
    )
