"""The sections of an audit, for each interface that an assignment has."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from rlgrade.audit.bench import Bench
from rlgrade.audit.findings import Finding
from rlgrade.audit.mistakes import audit_mistakes
from rlgrade.audit.mutants import audit_mutants
from rlgrade.audit.samples import audit_samples
from rlgrade.audit.scores import audit_scores
from rlgrade.audit.statistics import audit_statistics
from rlgrade.audit.typed import audit_questions, audit_traces
from rlgrade.audit.unshown import audit_own_mistakes
from rlgrade.interfaces.function import Exercise
from rlgrade.interfaces.trace import Trace
from rlgrade.interfaces.typed import Question


def _audit_functions(bench: Bench) -> Iterator[Finding]:
    yield from audit_mistakes(bench)
    yield audit_samples(bench)
    yield audit_mutants(bench)
    yield audit_statistics(bench)


_SECTIONS: dict[type, Callable[[Bench], Iterator[Finding]]] = {
    Exercise: _audit_functions,
    Question: audit_questions,
    Trace: audit_traces,
}


def audit(bench: Bench) -> Iterator[Finding]:
    yield audit_scores(bench)
    yield from audit_own_mistakes(bench.assignment)
    for interface, sections in _SECTIONS.items():
        if any(isinstance(each, interface) for each in bench.assignment.exercises):
            yield from sections(bench)
