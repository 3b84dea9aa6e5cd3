"""Finding the mistakes that no case shows, and that can therefore never be named."""

from __future__ import annotations

from rlgrade.audit.bench import Bench, Experiment
from rlgrade.audit.measurement import Measurement
from rlgrade.audit.variants import example_ids
from rlgrade.exercise.assignment import Assignment
from rlgrade.exercise.suite import Suite
from rlgrade.interfaces.function import Exercise
from rlgrade.interfaces.trace import Trace

_IDS = 10


def experiment() -> Experiment:
    return Experiment("Looking for your own mistakes", [(_measure, ())], iter)


def own_ids(assignment: Assignment) -> set[str]:
    """The ids of the TA's own mistakes. The catalogue's need not show in every homework."""
    return {m.id for each in assignment.exercises for m in [*each.mistakes, *assignment.mistakes]}


def _measure(bench: Bench) -> Measurement:
    ids = unshown(bench.assignment, own_ids(bench.assignment))
    gaps = [f"{id}: no case shows it" for id in sorted(ids)]
    return Measurement("Your own mistakes", gaps or ["each shows in some case"], not gaps)


def unshown(assignment: Assignment, ids: set[str]) -> set[str]:
    """Those of these mistakes that neither a public case nor a hand trace shows."""
    left = set(ids)
    for each in assignment.exercises:
        mistakes = [mistake for mistake in assignment.mistakes_of(each) if mistake.id in left]
        searches = []
        if mistakes and isinstance(each, Exercise):
            searches = [each.hypotheses(Suite(each, ""), mistakes)]
        elif mistakes and isinstance(each, Trace):
            searches = [each.hypotheses(each.draw(id), mistakes) for id in example_ids(_IDS)]
        left -= {single.ids[0] for hypotheses in searches for single in hypotheses.evident}
    return left
