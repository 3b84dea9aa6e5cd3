"""The smallest example of a wrong function, with its working."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from rlgrade.diagnosis.hypotheses import Hypothesis, departs
from rlgrade.diagnosis.shrink import shrink
from rlgrade.exercise.chance import fresh
from rlgrade.exercise.suite import Suite
from rlgrade.exercise.working import first_difference, updates_of
from rlgrade_kit._runtime.checking.cases import Case
from rlgrade_kit._runtime.checking.feedback import Divergence, Example
from rlgrade_kit._runtime.values.inputs import Inputs
from rlgrade_kit._runtime.values.scalars import Number, Size

_TRIES = 400
_UPDATES_PER_ENTRY = 4
# A model's work may grow with the cube of an episode's length.
_MOST_STEPS_WORKED = 40


def example_of(model: Callable[..., Any], case: Case, shorter_runs_pass: bool = False) -> Example:
    episodes = case.inputs.episodes
    by_entry: dict[str, list[str]] = {}
    if case.repeats == 1 and all(len(each) <= _MOST_STEPS_WORKED for each in episodes):
        for update in updates_of(model, fresh(case.inputs)):
            by_entry.setdefault(update.entry, []).append(update.text)
    working = [(e, text) for e, texts in by_entry.items() for text in texts[-_UPDATES_PER_ENTRY:]]
    return Example(case, working, len(episodes) * (shorter_runs_pass and not case.inputs.is_random))


def divergence_of(hypothesis: Hypothesis, case: Case) -> Divergence:
    expected = hypothesis.expected_on(case)
    if len(expected[0].outcomes) > 1 or len(case.expected[0].outcomes) > 1:
        return Divergence(expected, "")
    right, wrong = (
        updates_of(each.function(), fresh(case.inputs))
        for each in (hypothesis._replace(ways=()), hypothesis)
    )
    return Divergence(expected, first_difference(right, wrong))


def smallest(suite: Suite, case: Case, fails: Callable[[Case], bool]) -> tuple[Case, bool]:
    """The smallest case found to fail, and whether every shorter run of episodes was tried."""
    if case.repeats > 1:
        return case, False
    found = case

    def still_fails(inputs: Inputs) -> bool:
        nonlocal found
        candidate = suite.variant(case, inputs)
        if candidate and fails(candidate):
            found = candidate
        return found is candidate

    _, is_finished = shrink(case.inputs, still_fails, _TRIES, suite.apart)
    return found, is_finished


def miniature(suite: Suite, case: Case) -> Case:
    """For mistakes that nobody has modelled: two steps and two states, and nothing set to 0."""

    def measures(inputs: Inputs) -> list[object]:
        sizes = sum(map(len, inputs.episodes)), inputs.size("S"), inputs.size("A")
        kinds = inputs.types.items()
        numbers = [inputs[n] for n, k in kinds if isinstance(k, Number) and not isinstance(k, Size)]
        return [all(inputs.amounts), *(min(size, 2) for size in sizes), *numbers]

    return smallest(suite, case, lambda other: measures(other.inputs) == measures(case.inputs))[0]


def smallest_for(suite: Suite, hypothesis: Hypothesis) -> Case | None:
    """Shrunk against the mistake's model, which is quicker than against the student's code."""

    def surely_fails(case: Case) -> bool:
        expected = hypothesis.expected_on(case)
        is_sure = len(expected[0].outcomes) <= 1 or case.repeats > 1
        return (
            is_sure and not expected[0].is_undefined and all(departs([e], case) for e in expected)
        )

    start = next(filter(surely_fails, suite.public_cases), None)
    return smallest(suite, start, surely_fails)[0] if start else None
