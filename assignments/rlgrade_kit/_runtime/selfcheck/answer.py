"""The self-check of a typed answer. The hand-out holds no answers, so it is of form alone."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

from rlgrade_kit._runtime.selfcheck.function import UNWRITTEN, Verdict
from rlgrade_kit._runtime.running.runner import Runner
from rlgrade_kit.worksheet.display import described
from rlgrade_kit._runtime.typed.forms import BLANK, Form, fetch
from rlgrade_kit._runtime.typed.identity import ID, NO_ID
from rlgrade_kit.worksheet.variants import DRAWS, numbers_for


def check_answer(runner: Runner, name: str, form_file: Path) -> Verdict:
    form = Form(*json.loads(form_file.read_bytes()))
    reading, numbers = fetch(runner, name, form), ""
    if name in DRAWS:
        student = fetch(runner, ID, Form("id"))
        if student.problem:
            return Verdict(False, UNWRITTEN if reading.problem == BLANK else NO_ID)
        numbers = described(numbers_for(name, student.value))
    if reading.problem == BLANK:
        return Verdict(False, UNWRITTEN, NO_ID if name == ID else numbers)
    if reading.problem:
        return Verdict(False, f"cannot be read as {form}", f"{reading.problem}\n{numbers}".strip())
    if name == ID:
        return Verdict(True, f"read as {reading.value}; it must be your own id or email")
    return Verdict(True, f"read as {_shown(reading.value)} (only the form is checked)")


def _shown(values: tuple[Any, ...]) -> str:
    return ", ".join(f"{x:.10g}" if isinstance(x, float) else str(x) for x in values) or "none"
