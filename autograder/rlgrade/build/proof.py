"""No zip is built unless, on its very cases, the model solution passes and the skeleton fails."""

from __future__ import annotations

import tempfile
from dataclasses import replace
from pathlib import Path

from rlgrade.build.master import Master
from rlgrade.exercise.assignment import Assignment
from rlgrade.exercise.sections import given_modules
from rlgrade.faults import SetupError
from rlgrade.judge.grader import Grader
from rlgrade.settings import Settings


def prove_master(assignment: Assignment, settings: Settings) -> None:
    """Raise SetupError unless the model solution earns full marks and the skeleton earns none.

    Both are the course's own code, so they run unconfined and building works anywhere.
    """
    # Here time is wall time, so a short limit and a busy machine could fail right code.
    patient = replace(
        settings,
        time_limit=max(settings.time_limit, Settings.time_limit),
        deadline=max(settings.deadline, Settings.deadline),
        visibility=Settings.visibility,
    )
    master, grader = Master(assignment, settings), Grader(assignment, patient, None)
    grader.keep_cases()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"{assignment.name}.py")
        path.write_text(master.script(), "utf-8")
        given_away = [test.tags[0] for test in grader.grade(path).tests if test.score]
        path.write_text(master.script(solved=True), "utf-8")
        grader.supplied = given_modules(assignment.sections, solved=True)
        results = grader.grade(path)
    if given_away:
        raise SetupError(f"The skeleton earns points for {given_away[0]}. Check its markers.")
    if failed := [test for test in results.tests if test.status == "failed"]:
        raise SetupError(
            f"The model solution of {assignment.name} fails its own tests.\n"
            f"{failed[0].name}\n{failed[0].output}"
        )
