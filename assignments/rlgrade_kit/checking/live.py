"""The self-check of a function that lives in a notebook's kernel, for otter's `grader.check`."""

from __future__ import annotations

import random
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from rlgrade_kit.checking.handout import SEED
from rlgrade_kit.checking.selfcheck import FORM_FILE, SelfCheck, Verdict
from rlgrade_kit.running.calls import Caller


class Grader:
    """Stands in for `otter.Notebook()` where otter is not installed."""

    def __init__(self, namespace: Mapping[str, Any]) -> None:
        self._namespace = namespace

    def check(self, function: str) -> None:
        print(report(self._namespace, function)[1])


def report(namespace: Mapping[str, Any], function: str) -> tuple[bool, str]:
    """Whether it passed, and what to tell the student."""
    verdict = check_live(namespace, function, Path("checks"))
    return verdict.passed, f"{function}: {verdict.summary}\n\n{verdict.details}".strip()


def check_live(namespace: Mapping[str, Any], function: str, checks: Path) -> Verdict:
    if (form_file := checks / FORM_FILE.format(function)).exists():
        from rlgrade_kit.worksheet.selfcheck import check_in_kernel

        return check_in_kernel(namespace, function, form_file)
    if not callable(namespace.get(function)):
        return Verdict(False, "is not defined: run the cell that defines it")
    # Checking must not change what the student's own experiments draw afterwards.
    states = random.getstate(), np.random.get_state()
    try:
        return SelfCheck(checks, function).run(Caller(namespace[function], SEED).replies)
    finally:
        random.setstate(states[0])
        np.random.set_state(states[1])
