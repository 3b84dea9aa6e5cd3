"""No zip is built unless the model solution gets full marks on the very cases that it carries."""

from __future__ import annotations

import tempfile
from dataclasses import replace
from pathlib import Path

from rlgrade.faults import SetupError
from rlgrade.grading.assignment import Gradable, Options
from rlgrade.grading.grader import Grader
from rlgrade.packaging.master import Master


def prove_model_solution(assignment: Gradable, options: Options) -> None:
    """It is the course's own code, so it runs unconfined and building works anywhere."""
    # Here time is wall time, so a short limit and a busy machine could fail right code.
    patient = replace(
        options,
        time_limit=max(options.time_limit, Options.time_limit),
        deadline=max(options.deadline, Options.deadline),
        visibility=Options.visibility,
    )
    with tempfile.TemporaryDirectory() as folder:
        solution = Path(folder, f"{assignment.name}.py")
        solution.write_text(Master(assignment, options).script(solved=True), "utf-8")
        results = Grader(assignment, patient, None).grade(solution)
    if failed := [test for test in results.tests if test.status == "failed"]:
        raise SetupError(
            f"The model solution of {assignment.name} fails its own tests.\n"
            f"{failed[0].name}\n{failed[0].output}"
        )
