"""The form that an answer must have, and reading one. The self-check and the grader share this."""

from __future__ import annotations

import re
from typing import Any, Literal, NamedTuple

from rlgrade_kit._runtime.running.replies import Call, Fault
from rlgrade_kit._runtime.running.runner import Runner
from rlgrade_kit._runtime.typed.identity import read_id
from rlgrade_kit._runtime.typed.items import Unreadable, counted, kind_of, text_in
from rlgrade_kit._runtime.typed.numerals import read_numbers
from rlgrade_kit._runtime.typed.words import read_options, read_truths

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


def read(form: Form, typed: Any) -> Typed:
    """`typed` is what `plain` made of the student's variable."""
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
    runner.settle(
        name, runner.taken[name], runner.loaded._replace(notes=()) if fault else runner.loaded
    )
    if not fault:
        (reply,) = runner.call([Call([])])
        if not (fault := reply.fault):
            return read(form, reply.values[0][0])
    if fault.kind == "unwritten":
        return Typed(problem=BLANK)
    return Typed(problem=f"{fault.text}\n{_advice(fault, form)}".strip())


def _advice(fault: Fault, form: Form) -> str:
    """What to type instead, where Python could not run the line."""
    if fault.kind != "unloadable" or not re.search("Syntax error|NameError", fault.text):
        return ""
    if "unexpected indent" in fault.text:
        return "Remove the spaces at the start of the line."
    if re.search("never closed|unmatched|does not match", fault.text):
        return "Check the brackets."
    if re.search("[“”„‘’]", fault.text):
        return 'Use straight quotes, "...", not typographic ones.'
    return {
        "id": "Put the id in quotes, above all if it starts with 0 or has letters in it.",
        "numbers": "A decimal comma or a % sign needs quotes, and a list needs commas: "
        '[0.05, "0,05", "5%"].',
        "truths": 'Write True and False with a capital, or put words in quotes: "yes".',
    }.get(form.kind, "Put letters in quotes.")
