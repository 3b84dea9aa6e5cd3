"""Showing a student the numbers that their id gives them."""

from __future__ import annotations

import linecache
import sys
import textwrap
import traceback
from collections.abc import Callable, Mapping
from typing import Any

from rlgrade_core.typed.forms import BLANK, Form, read
from rlgrade_core.typed.identity import ID, NO_ID
from rlgrade_core.typed.unquoted import lack_of_quotes
from rlgrade_core.values.plain import plain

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
    if problem := typed.problem or lack_of_quotes(ID, True, _code_that_set(student_id)):
        text = NO_ID if problem == BLANK else f"{NO_ID} {problem}"
    else:
        text = describe(draw(typed.value))
    print(f"{question}\n{textwrap.indent(text, '    ')}")


def _code_that_set(student_id: Any) -> list[str]:
    """The script, or the notebook cells that have run, whose variable this id is."""
    for frame, _ in traceback.walk_stack(sys._getframe()):
        names = frame.f_globals
        if names.get(ID) is student_id:
            # IPython keeps the cells in `_ih`.
            return list(names.get("_ih") or linecache.getlines(frame.f_code.co_filename))
    return []
