"""The self-check of a typed answer. The hand-out holds no answers, so it is of form alone."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from rlgrade_kit.checking.selfcheck import UNWRITTEN, Verdict
from rlgrade_kit.running.runner import Runner
from rlgrade_kit.running.wire import plain
from rlgrade_kit.worksheet.display import described
from rlgrade_kit.worksheet.forms import BLANK, Form, Reading, fetch, read
from rlgrade_kit.worksheet.identity import ID, NO_ID
from rlgrade_kit.worksheet.variants import DRAWS, numbers_for


def check_saved(runner: Runner, name: str, form_file: Path) -> Verdict:
    return _verdict(name, form_file, partial(fetch, runner))


def check_in_kernel(namespace: Mapping[str, Any], name: str, form_file: Path) -> Verdict:
    return _verdict(name, form_file, lambda each, form: read(form, plain(namespace.get(each))))


def _verdict(name: str, form_file: Path, get: Callable[[str, Form], Reading]) -> Verdict:
    form = Form(*json.loads(form_file.read_bytes()))
    reading, numbers = get(name, form), ""
    if name in DRAWS:
        student = get(ID, Form("id"))
        if student.problem:
            return Verdict(False, UNWRITTEN if reading.problem == BLANK else NO_ID)
        numbers = described(numbers_for(name, student.value))
    if reading.problem == BLANK:
        return Verdict(False, UNWRITTEN, NO_ID if name == ID else numbers)
    if reading.problem:
        return Verdict(False, f"cannot be read as {form}", f"{reading.problem}\n{numbers}".strip())
    if name == ID:
        return Verdict(True, f"read as {reading.value}; it must be your own id or email")
    return Verdict(True, f"reads as {form} (only the form is checked)")
