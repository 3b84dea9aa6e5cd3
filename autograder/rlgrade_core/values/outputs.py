"""What a function returns, each part with its value type. Here alone is a type chosen for one.

An answer is a list with one entry for each output: a float, or nested lists of floats.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from rlgrade_core.values.base import Malformed, ValueType, flatten
from rlgrade_core.values.chances import Chances
from rlgrade_core.values.containers import describe, is_sequence
from rlgrade_core.values.experience import OneEpisode
from rlgrade_core.values.scalars import Index, Number
from rlgrade_core.values.tables import Actions, Array, Series, Transitions

Answer = list[Any]

FORMS: dict[str, ValueType] = {
    "table": Array(),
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
        if isinstance(form, str) and form not in FORMS:
            raise ValueError(f'"{form}" is not a form. There are {", ".join(FORMS)}.')
        self.name = name
        self.type = FORMS[form] if isinstance(form, str) else form


def expected_answer(value: Any, outputs: Sequence[Output]) -> Answer:
    """The answer to expect, given what a reference or a model returned."""
    parts = value if len(outputs) > 1 else [value]
    if len(parts) != len(outputs):
        raise Malformed(f"it returns {len(parts)} values, not {len(outputs)}")
    answer = []
    for part, output in zip(parts, outputs):
        try:
            answer.append(output.type.expected(part))
        except Malformed as error:
            raise Malformed(f"{output.name} {error}") from None
    return answer


def read_answer(data: Any, outputs: Sequence[Output], like: Answer) -> Answer:
    """A student's answer in the shape of the expected `like`, from what `plain` made of it."""
    if data is None:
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
