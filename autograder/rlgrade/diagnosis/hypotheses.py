"""What an exercise's model returns when one mistake, or two, are made in it."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from rlgrade.exercise.chance import MODEL_ERRORS, laws_of
from rlgrade.exercise.parts import Change, Part, Watchful, changed, combine
from rlgrade.exercise.suite import Suite, Trial
from rlgrade_kit._runtime.values.answers import Answer, Output
from rlgrade_kit._runtime.checking.cases import Case
from rlgrade_kit._runtime.checking.distribution import Distribution, Observation, Undefined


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

    def laws(self, probe: int) -> list[Distribution]:
        return self.models.run(self.style, self.ways, probe).laws

    def laws_on(self, trial: Trial, called: set[Part[Any, Any]] | None = None) -> list[Distribution]:
        if trial.extreme:
            return [Distribution([], [], raises=Undefined.__name__)]
        function = self.function(called)
        try:
            with np.errstate(all="ignore"):
                return laws_of(function, trial.arguments, trial.case.outputs, trial.events)
        except MODEL_ERRORS as error:
            return [Distribution([], [], raises=type(error).__name__)]


class _Run(NamedTuple):
    laws: list[Distribution]
    called: set[Part[Any, Any]]


def departs(laws: Sequence[Distribution], case: Case) -> bool:
    """Whether code that follows the first of these laws fails the case, counts as expected."""
    law = laws[0]
    if law.raises or law.frozen:
        return True
    counts = [round(chance * case.call.repeats) for chance in law.chances]
    if case.call.repeats == 1:
        return any(
            not case.accepts(Observation([(as_returned(x, case.outputs), 1)])) for x in law.outcomes
        )
    return not case.accepts(Observation([pair for pair in zip(law.outcomes, counts) if pair[1]]))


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
        singles: dict[Any, Hypothesis] = {}
        for style in self._styles:
            runs = (self.run(style, (), probe) for probe in range(len(self.suite.probes)))
            used = set().union(*(run.called for run in runs))
            for mistake in self.suite.mistakes:
                for number, change in enumerate(mistake.ways):
                    # Two ways may differ only in parts that this function does not have.
                    if felt := frozenset(item for item in change.items() if item[0] in used):
                        single = Hypothesis(self, style, (Way(mistake.id, number, change),))
                        singles.setdefault((style, mistake.id, felt), single)
        return list(singles.values())

    @cached_property
    def evident(self) -> list[Hypothesis]:
        """Those that some probe shows."""
        return [each for each in self.singles if self._is_evident(each)]

    def _is_evident(self, single: Hypothesis) -> bool:
        probes = enumerate(self.suite.probes)
        return any(departs(single.laws(i), p.case) for i, p in probes if not p.extreme)

    def pairs(self, singles: Sequence[Hypothesis] | None = None) -> Iterator[Hypothesis]:
        for first, second in itertools.combinations(
            self.evident if singles is None else singles, 2
        ):
            if first.style == second.style and first.ids != second.ids:
                yield Hypothesis(self, first.style, first.ways + second.ways)

    def pairs_like(self, small: Trial, seen: Observation) -> Iterator[Hypothesis]:
        """Those that give a wrong answer just as it was seen. On a small case that is quick."""
        if small.extreme:
            return  # these come last, so it is right on all that a mistake could explain
        if small.case.call.repeats > 1:
            yield from self.pairs()
            return
        at_work = [each for each in self.singles if departs(each.laws_on(small), small.case)]
        keys = {(each.style, each.ways[0][:2]) for each in at_work}
        for pair in self.pairs(self.singles):
            if (
                any((pair.style, way[:2]) in keys for way in pair.ways)
                and small.case.accepts(seen, pair.laws_on(small))
                and all(self._is_evident(pair._replace(ways=(way,))) for way in pair.ways)
            ):
                yield pair
