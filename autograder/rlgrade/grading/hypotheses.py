"""What an exercise's model returns when one mistake, or two, are made in it."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from rlgrade.grading.chance import MODEL_ERRORS, laws_of
from rlgrade.grading.parts import Change, Part, Watchful, changed, combine
from rlgrade.grading.suite import Suite, Trial
from rlgrade_kit.checking.answers import Answer, Output
from rlgrade_kit.checking.cases import Case
from rlgrade_kit.checking.laws import Law, Seen


class Way(NamedTuple):
    """One way of making a mistake."""

    id: str
    number: int
    change: Change


class Hypothesis(NamedTuple):
    models: Models
    style: int
    ways: tuple[Way, ...]

    @property
    def ids(self) -> list[str]:
        return [way.id for way in self.ways]

    def function(self, called: set[Part[Any, Any]] | None = None) -> Callable[..., Any]:
        """The model with these changes. It notes in `called` the parts that it reaches."""
        exercise = self.models.suite.exercise
        changes = combine([exercise.styles[self.style], *(way.change for way in self.ways)])
        return changed(
            exercise.model or exercise.reference,
            changes if called is None else Watchful(changes, called),
        )

    def laws(self, probe: int) -> list[Law]:
        return self.models.run(self.style, self.ways, probe).laws

    def laws_on(self, trial: Trial, called: set[Part[Any, Any]] | None = None) -> list[Law]:
        function = self.function(called)
        try:
            with np.errstate(all="ignore"):
                return laws_of(function, trial.arguments, trial.case.outputs, trial.events)
        except MODEL_ERRORS as error:
            return [Law([], [], raises=type(error).__name__)]


class _Run(NamedTuple):
    laws: list[Law]
    called: set[Part[Any, Any]]


def departs(laws: Sequence[Law], case: Case) -> bool:
    """Whether code that follows the first of these laws fails the case, counts as expected."""
    law = laws[0]
    if law.raises or law.frozen:
        return True
    counts = [round(chance * case.call.repeats) for chance in law.chances]
    if case.call.repeats == 1:
        return any(
            not case.accepts(Seen([(as_returned(x, case.outputs), 1)])) for x in law.outcomes
        )
    return not case.accepts(Seen([pair for pair in zip(law.outcomes, counts) if pair[1]]))


def as_returned(outcome: Answer, outputs: Sequence[Output]) -> Answer:
    """Of the best actions, code returns one."""
    return [
        [float(row.index(max(row))) for row in part] if output.form == "actions" else part
        for part, output in zip(outcome, outputs)
    ]


class Models:
    """The hypotheses for one exercise. Each is run on a probe only when that is asked for."""

    def __init__(self, suite: Suite) -> None:
        self.suite = suite
        self._styles = range(len(suite.exercise.styles))
        self._runs: dict[Any, _Run] = {}

    def run(self, style: int, ways: tuple[Way, ...], probe: int) -> _Run:
        key = (probe, style, *(way[:2] for way in ways))
        if key not in self._runs:
            self._runs[key] = self._first_run(style, ways, probe)
        return self._runs[key]

    def _first_run(self, style: int, ways: tuple[Way, ...], probe: int) -> _Run:
        for way in ways:
            # A change to a part that is never reached makes no difference.
            without = self.run(style, tuple(other for other in ways if other is not way), probe)
            if without.called.isdisjoint(way.change):
                return without
        called: set[Part[Any, Any]] = set()
        watched = called if len(ways) < 2 else None
        return _Run(
            Hypothesis(self, style, ways).laws_on(self.suite.probes[probe], watched), called
        )

    @cached_property
    def singles(self) -> list[Hypothesis]:
        """Every way of making one mistake that changes a part of this function."""
        singles = []
        for style in self._styles:
            used = set().union(
                *(self.run(style, (), i).called for i in range(len(self.suite.probes)))
            )
            singles += [
                Hypothesis(self, style, (Way(mistake.id, number, change),))
                for mistake in self.suite.mistakes
                for number, change in enumerate(mistake.ways)
                if not used.isdisjoint(change)
            ]
        return singles

    @cached_property
    def evident(self) -> list[Hypothesis]:
        """Those that some probe shows."""
        cases = [probe.case for probe in self.suite.probes]
        return [h for h in self.singles if any(departs(h.laws(i), c) for i, c in enumerate(cases))]

    def pairs(self) -> Iterator[Hypothesis]:
        for first, second in itertools.combinations(self.evident, 2):
            if first.style == second.style and first.ids != second.ids:
                yield Hypothesis(self, first.style, first.ways + second.ways)
