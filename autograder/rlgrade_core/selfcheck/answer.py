"""The self-check of a typed answer. The hand-out holds no answers, so it is of form alone."""

from __future__ import annotations

import json
import pkgutil
from pathlib import Path
from typing import Any

from rlgrade_core.running.runner import Runner
from rlgrade_core.selfcheck.verdict import UNWRITTEN, Verdict
from rlgrade_core.typed.forms import BLANK, Form, advice, fetch
from rlgrade_core.typed.identity import ID, NO_ID


class AnswerCheck:
    """The form of one typed answer. `data` is its NAME.json in `folder`."""

    def __init__(self, name: str, data: dict[str, Any], folder: Path) -> None:
        self._name, self._form = name, Form(*data["form"])
        # The dotted name of the function that shows a student's own numbers, if there is one.
        self._describer: str | None = data["numbers"]

    def run(self, runner: Runner) -> Verdict:
        name, form = self._name, self._form
        typed, numbers = fetch(runner, name, form), ""
        if self._describer:
            student = fetch(runner, ID, Form("id"))
            if student.problem:
                cause = "" if student.problem == BLANK else f"{ID}: {student.problem}"
                return Verdict(False, UNWRITTEN if typed.problem == BLANK else NO_ID, cause)
            numbers = pkgutil.resolve_name(self._describer)(name, student.value)
        if typed.problem == BLANK:
            return Verdict(False, UNWRITTEN, NO_ID if name == ID else numbers)
        if typed.problem:
            return Verdict(
                False, f"cannot be read as {form}", f"{typed.problem}\n{numbers}".strip()
            )
        if name == ID:
            return Verdict(True, f"read as {typed.value}; it must be your own id or email")
        return Verdict(True, f"read as {_shown(typed.value)} (only the form is checked)")


def advice_on_error(name: str, error: str, folder: Path) -> str:
    """What to type instead, if the cell that failed is that of a typed answer in this hand-out."""
    data = json.loads((folder / "checks" / f"{name}.json").read_bytes())
    return advice(error, Form(*data["form"])) if data["check"] == "answer" else ""


def _shown(values: tuple[Any, ...]) -> str:
    return ", ".join(f"{x:.10g}" if isinstance(x, float) else str(x) for x in values) or "none"
