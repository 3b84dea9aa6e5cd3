"""Showing a student the numbers that their id gives them."""

from __future__ import annotations

import textwrap
from collections.abc import Callable, Mapping
from typing import Any

from rlgrade_kit._runtime.typed.forms import BLANK, Form, read
from rlgrade_kit._runtime.typed.identity import NO_ID
from rlgrade_kit._runtime.values.plain import plain

Numbers = Mapping[str, Any]


def listed(numbers: Numbers) -> str:
    return "\n".join(f"{name} = {value}" for name, value in numbers.items())


def show_drawn(
    question: str,
    student_id: Any,
    draw: Callable[[str], Numbers],
    describe: Callable[[Numbers], str] = listed,
) -> None:
    """Print what `draw` gives for your id, which is read just as the grader reads it."""
    typed = read(Form("id"), plain(student_id))
    if typed.problem:
        text = NO_ID if typed.problem == BLANK else f"{NO_ID} {typed.problem}"
    else:
        text = describe(draw(typed.value))
    print(f"{question}\n{textwrap.indent(text, '    ')}")
