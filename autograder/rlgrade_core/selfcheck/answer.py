"""The self-check of a typed answer. The hand-out holds no answers, so it is of form alone."""

from __future__ import annotations

import pkgutil
from typing import Any

from rlgrade_core.running.runner import Runner
from rlgrade_core.selfcheck.verdict import UNWRITTEN, Verdict
from rlgrade_core.typed.forms import BLANK, Form, fetch
from rlgrade_core.typed.identity import ID, NO_ID
from rlgrade_core.typed.items import listed


def check_answer(name: str, data: dict[str, Any], runner: Runner) -> Verdict:
    """Whether a typed answer can be read. `data` is its file in the hand-out's `checks`."""
    form = Form(*data["form"])
    typed, numbers = fetch(runner, name, form), ""
    # A hand trace names the function that shows a student's own numbers.
    if describer := data["numbers"]:
        student = fetch(runner, ID, Form("id"))
        if student.problem:
            cause = "" if student.problem == BLANK else f"{ID}: {student.problem}"
            return Verdict(False, UNWRITTEN if typed.problem == BLANK else NO_ID, cause)
        numbers = pkgutil.resolve_name(describer)(name, student.value)
    if typed.problem == BLANK:
        return Verdict(False, UNWRITTEN, NO_ID if name == ID else numbers)
    if typed.problem:
        return Verdict(False, f"cannot be read as {form}", f"{typed.problem}\n{numbers}".strip())
    if name == ID:
        return Verdict(True, f"read as {typed.value}; it must be your own id or email")
    return Verdict(True, f"read as {listed(typed.value, 10)} (only the form is checked)")
