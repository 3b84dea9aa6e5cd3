"""A mistake that no case shows can never be named."""

from __future__ import annotations

from collections.abc import Iterator

from rlgrade.audit.findings import Finding
from rlgrade.audit.variants import example_ids
from rlgrade.diagnosis.hypotheses import Hypotheses
from rlgrade.exercise.assignment import Assignment
from rlgrade.exercise.suite import Suite
from rlgrade.interfaces.function import Exercise
from rlgrade.interfaces.trace import Trace

_IDS = 10


def unshown(assignment: Assignment, ids: set[str]) -> set[str]:
    """Those of these mistakes that no public case shows, nor a hand trace."""
    left = set(ids)
    for hypotheses in _searches(assignment, left):
        left -= {each.ids[0] for each in hypotheses.evident}
    return left


def _searches(assignment: Assignment, left: set[str]) -> Iterator[Hypotheses]:
    for each in assignment.exercises:
        mistakes = [mistake for mistake in assignment.mistakes_of(each) if mistake.id in left]
        if mistakes and isinstance(each, Exercise):
            yield each.hypotheses(Suite(each, ""), mistakes)
        elif mistakes and isinstance(each, Trace):
            yield from (each.hypotheses(each.draw(id), mistakes) for id in example_ids(_IDS))


def audit_own_mistakes(assignment: Assignment) -> Iterator[Finding]:
    """The catalogue's need not show, since a homework has only some of the bank."""
    own = {m.id for each in assignment.exercises for m in [*each.mistakes, *assignment.mistakes]}
    if own:
        gaps = [f"{id}: no case shows it" for id in sorted(unshown(assignment, own))]
        yield Finding("Your own mistakes", gaps or ["each shows in some case"], not gaps)
