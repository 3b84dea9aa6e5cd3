"""The audit of an assignment of functions."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator
from pathlib import Path

from rlgrade.audit.bench import Bench
from rlgrade.audit.findings import Finding
from rlgrade.audit.mistakes import audit_mistakes
from rlgrade.audit.mutants import audit_mutants
from rlgrade.audit.samples import audit_samples
from rlgrade.audit.scores import audit_scores
from rlgrade.audit.statistics import audit_statistics
from rlgrade.sandbox.sandbox import Sandbox
from rlgrade.exercise.assignment import Options
from rlgrade.grading.functions import Assignment


def audit_functions(
    assignment: Assignment,
    options: Options,
    sandbox: Sandbox | None,
    quick: bool,
    sampler_runs: int,
) -> Iterator[Finding]:
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(assignment, options, sandbox, Path(scratch), quick)
        yield audit_scores(bench)
        yield from audit_mistakes(bench)
        yield audit_samples(bench)
        yield audit_mutants(bench)
        yield audit_statistics(bench, sampler_runs)
