"""The form that an answer must have, and reading one. The self-check and the grader share this."""

from __future__ import annotations

import re
from typing import Any, Literal, NamedTuple

from rlgrade_core.replies import Call
from rlgrade_core.running.runner import Runner
from rlgrade_core.typed.identity import ID, read_id
from rlgrade_core.typed.items import Unreadable, counted, kind_of, text_in
from rlgrade_core.typed.numerals import read_numbers
from rlgrade_core.typed.unquoted import lack_of_quotes
from rlgrade_core.typed.words import read_options, read_truths

BLANK = "Not answered yet."


class Form(NamedTuple):
    """The form of an answer. `size` is how many numbers, options or statements there are."""

    kind: Literal["id", "numbers", "one option", "options", "truths"]
    size: int = 1

    @property
    def letters(self) -> str:
        return "ABCDEFGHIJKL"[: self.size]

    def __str__(self) -> str:
        return {
            "id": "an id or email",
            "numbers": counted(self.size, "number"),
            "one option": f"one letter from A to {self.letters[-1]}",
            "options": f"letters from A to {self.letters[-1]}",
            "truths": f"true or false for {counted(self.size, 'statement')}",
        }[self.kind]


class Typed(NamedTuple):
    """What was typed: a value, or the `problem` that kept it from being read."""

    value: Any = None
    problem: str = ""
    is_syntax_error: bool = False


def read(form: Form, typed: Any) -> Typed:
    """Read an answer in a form. `typed` is what `plain` made of the student's variable."""
    try:
        if kind_of(typed) == "none" or text_in(typed) == "":
            return Typed(problem=BLANK)
        return Typed(_value(form, typed))
    except Unreadable as error:
        return Typed(problem=str(error))


def _value(form: Form, typed: Any) -> Any:
    if form.kind == "id":
        return read_id(typed)
    if form.kind == "numbers":
        return read_numbers(typed, form.size)
    if form.kind == "truths":
        return read_truths(typed, form.size)
    chosen = read_options(typed, form.letters)
    if form.kind == "one option" and len(chosen) != 1:
        raise Unreadable(f"It names {counted(len(chosen), 'option')}. Choose exactly one.")
    return chosen


def fetch(runner: Runner, name: str, form: Form) -> Typed:
    """Load one variable of a submission, and read it."""
    fault = runner.load(name, 0, is_typed=True).fault
    # A fault is told with the answer, and so needs no note.
    loaded = runner.loaded._replace(notes=()) if fault else runner.loaded
    runner.settle(name, runner.taken[name], loaded)
    if not fault:
        cells = runner.sources.files[runner.taken[name].path]
        texts = [cell.text for cell in cells if cell.is_code]
        if problem := lack_of_quotes(name, form.kind == "id", texts):
            return Typed(problem=problem)
        (reply,) = runner.call([Call([])])
        if not (fault := reply.fault):
            return read(form, reply.values[0][0])
    if fault.kind == "unwritten":
        return Typed(problem=BLANK)
    remedy = advice(fault.text, form) if fault.kind == "unloadable" else ""
    return Typed(problem=f"{fault.text}\n{remedy}".strip(), is_syntax_error=fault.is_syntax_error)


def advice(error: str, form: Form) -> str:
    """What to type instead, where Python could not run the line and gave this error."""
    if "unexpected indent" in error:
        return "Remove the spaces at the start of the line."
    if re.search("[“”„‘’]", error):
        return 'Use straight quotes, "...", not typographic ones.'
    # An id without quotes can fail in any way: max.weber@example.edu asks `max` for `weber`.
    if form.kind == "id":
        return f'Put it in quotes: {ID} = "0123" or {ID} = "ada@example.edu".'
    if not re.search("Syntax ?[Ee]rror|NameError", error):
        return ""
    if re.search("never closed|unmatched|does not match", error):
        return "Check the brackets."
    return {
        "numbers": "If a number has a decimal comma or a % sign, put it in quotes; a list needs "
        'commas: [0.05, "0,05", "5%"].',
        "truths": "Write True and False with a capital. If you use another word, put it in "
        'quotes: "yes".',
    }.get(form.kind, 'Put it in quotes: "X", or "X, Y" for several letters.')
