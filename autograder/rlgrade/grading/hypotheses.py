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

    @property
    def function(self) -> Callable[..., Any]:
        exercise = self.models.suite.exercise
        changes = [exercise.styles[self.style], *(way.change for way in self.ways)]
        return changed(exercise.model or exercise.reference, combine(changes))

    def laws(self, probe: int) -> list[Law]:
        return self.models.laws(self, probe)

    def laws_on(self, trial: Trial) -> list[Law]:
        try:
            with np.errstate(all="ignore"):
                return laws_of(self.function, trial.arguments, trial.case.outputs, trial.events)
        except MODEL_ERRORS as error:
            return [Law([], [], raises=type(error).__name__)]


def departs(laws: Sequence[Law], case: Case) -> bool:
    """Whether code that follows the first of these laws fails the case, counts as expected."""
    law = laws[0]
    if law.raises or law.frozen:
        return True
    counts = [round(chance * case.call.repeats) for chance in law.chances]
    if case.call.repeats == 1:
        return any(not case.accepts(Seen([(_returned(x, case), 1)])) for x in law.outcomes)
    return not case.accepts(Seen([pair for pair in zip(law.outcomes, counts) if pair[1]]))


def _returned(outcome: list[Any], case: Case) -> list[Any]:
    """Of the best actions, code returns one."""
    return [
        [float(row.index(max(row))) for row in part] if output.form == "actions" else part
        for part, output in zip(outcome, case.outputs)
    ]


class Models:
    """The hypotheses for one exercise. Each is run on a probe only when that is asked for."""

    def __init__(self, suite: Suite) -> None:
        self.suite = suite
        self._styles = range(len(suite.exercise.styles))
        self._laws: dict[Any, list[Law]] = {}
        self._parts: dict[tuple[int, int], set[Part[Any, Any]]] = {}

    def parts_used(self, style: int, probe: int) -> set[Part[Any, Any]]:
        if (style, probe) not in self._parts:
            exercise, trial = self.suite.exercise, self.suite.probes[probe]
            used = self._parts[style, probe] = set()
            watchful = Watchful(combine([exercise.styles[style]]), used)
            model = changed(exercise.model or exercise.reference, watchful)
            laws_of(model, trial.arguments, exercise.outputs)
        return self._parts[style, probe]

    def laws(self, hypothesis: Hypothesis, probe: int) -> list[Law]:
        # A change to a part that this probe never reaches makes no difference to it.
        used = self.parts_used(hypothesis.style, probe)
        ways = tuple(way for way in hypothesis.ways if not used.isdisjoint(way.change))
        style = hypothesis.style
        if used.isdisjoint(self.suite.exercise.styles[style]):
            style = 0
        key = (probe, style, *(way[:2] for way in ways))
        if key not in self._laws:
            self._laws[key] = Hypothesis(self, style, ways).laws_on(self.suite.probes[probe])
        return self._laws[key]

    @cached_property
    def singles(self) -> list[Hypothesis]:
        """Every way of making one mistake that changes a part of this function."""
        singles = []
        for style in self._styles:
            used = set().union(*(self.parts_used(style, i) for i in range(len(self.suite.probes))))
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
