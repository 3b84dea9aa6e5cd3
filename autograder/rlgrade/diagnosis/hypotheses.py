"""The one mistake search: what a model returns when one mistake, or two, are made in it."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from rlgrade.exercise.bounds import TooSlow, bounded
from rlgrade.exercise.chance import distributions_of
from rlgrade.exercise.parts import Change, Mistake, Part, Watchful, changed, combine
from rlgrade_kit._runtime.checking.cases import Case
from rlgrade_kit._runtime.checking.distribution import Distribution, Observation, Undefined
from rlgrade_kit._runtime.values.outputs import as_returned

MODEL_SECONDS = 2.0


class Way(NamedTuple):
    """One way of making a mistake."""

    id: str
    number: int
    change: Change


class Hypothesis(NamedTuple):
    """That a function is the model, in one of its right styles, with these mistakes."""

    among: Hypotheses
    style: int
    ways: tuple[Way, ...]

    @property
    def ids(self) -> list[str]:
        return [way.id for way in self.ways]

    def function(self, called: set[Part[Any, Any]] | None = None) -> Callable[..., Any]:
        """The model with these changes. It notes in `called` the parts that it reaches."""
        changes = combine([self.among.styles[self.style], *(way.change for way in self.ways)])
        return changed(self.among.model, changes if called is None else Watchful(changes, called))

    def expected(self, case: int) -> list[Distribution]:
        """What it gives on the public case at this position."""
        return self.among.run(self.style, self.ways, case).expected

    def expected_on(
        self, case: Case, called: set[Part[Any, Any]] | None = None
    ) -> list[Distribution]:
        key = tuple(way[:2] for way in self.ways)
        if case.extreme or key in self.among.endless:
            return [Distribution([], [], raises=(Undefined if case.extreme else TooSlow).__name__)]
        arguments = self.function(called), case.inputs, case.outputs, case.events
        try:
            with np.errstate(all="ignore"):
                return bounded(MODEL_SECONDS, distributions_of, *arguments)
        except Exception as error:
            if isinstance(error, TooSlow):
                self.among.endless.add(key)
            return [Distribution([], [], raises=type(error).__name__)]


class _Run(NamedTuple):
    expected: list[Distribution]
    called: set[Part[Any, Any]]


def departs(expected: Sequence[Distribution], case: Case) -> bool:
    """Whether code that follows the first of these fails the case, counts as expected."""
    first = expected[0]
    if first.raises or first.frozen:
        return True
    answers = [as_returned(each, case.outputs) for each in first.outcomes]
    if case.repeats == 1:
        return any(not case.accepts(Observation([(answer, 1)])) for answer in answers)
    counts = [round(chance * case.repeats) for chance in first.chances]
    return not case.accepts(Observation([pair for pair in zip(answers, counts) if pair[1]]))


class Hypotheses:
    """The hypotheses about one model. Each is run on a public case only when that is asked for."""

    def __init__(
        self,
        model: Callable[..., Any],
        mistakes: Sequence[Mistake],
        cases: Sequence[Case],
        styles: Sequence[Change] = ({},),
    ) -> None:
        self.model, self.cases, self.styles = model, cases, styles
        self.says = {each.id: each.says for each in mistakes}
        self._mistakes = mistakes
        self._runs: dict[Any, _Run] = {}
        # Ways that have once failed to end, and are not waited for again.
        self.endless: set[Any] = set()

    def run(self, style: int, ways: tuple[Way, ...], case: int) -> _Run:
        key = (case, style, *(way[:2] for way in ways))
        if key not in self._runs:
            self._runs[key] = self._first_run(style, ways, case)
        return self._runs[key]

    def _first_run(self, style: int, ways: tuple[Way, ...], case: int) -> _Run:
        for way in ways:
            # A change to a part that is never reached makes no difference.
            without = self.run(style, tuple(other for other in ways if other is not way), case)
            if without.called.isdisjoint(way.change) or without.expected[0].raises == "TooSlow":
                return without
        called: set[Part[Any, Any]] = set()
        watched = called if len(ways) < 2 else None
        return _Run(Hypothesis(self, style, ways).expected_on(self.cases[case], watched), called)

    @cached_property
    def singles(self) -> list[Hypothesis]:
        """Every way of making one mistake that changes a part of this model."""
        singles: dict[Any, Hypothesis] = {}
        for style in range(len(self.styles)):
            used = set().union(*(self.run(style, (), i).called for i in range(len(self.cases))))
            for mistake in self._mistakes:
                for number, change in enumerate(mistake.ways):
                    # Two ways may differ only in parts that this model does not have.
                    if felt := frozenset(item for item in change.items() if item[0] in used):
                        single = Hypothesis(self, style, (Way(mistake.id, number, change),))
                        singles.setdefault((style, mistake.id, felt), single)
        return list(singles.values())

    @cached_property
    def evident(self) -> list[Hypothesis]:
        """Those that some public case shows."""
        return list(filter(self._is_evident, self.singles))

    def _is_evident(self, single: Hypothesis) -> bool:
        cases = enumerate(self.cases)
        return any(departs(single.expected(i), case) for i, case in cases if not case.extreme)

    def pairs(self, singles: Sequence[Hypothesis] | None = None) -> Iterator[Hypothesis]:
        for first, second in itertools.combinations(
            self.evident if singles is None else singles, 2
        ):
            if first.style == second.style and first.ids != second.ids:
                yield Hypothesis(self, first.style, first.ways + second.ways)

    def pairs_like(self, small: Case, seen: Observation) -> Iterator[Hypothesis]:
        """Those that give a wrong answer just as it was seen. On a small case that is quick."""
        if small.extreme:
            return  # these come last, so it is right on all that a mistake could explain
        if small.repeats > 1:
            yield from self.pairs()
            return
        at_work = [each for each in self.singles if departs(each.expected_on(small), small)]
        keys = {(each.style, each.ways[0][:2]) for each in at_work}
        for pair in self.pairs(self.singles):
            if (
                any((pair.style, way[:2]) in keys for way in pair.ways)
                and small.accepts(seen, pair.expected_on(small))
                and all(self._is_evident(pair._replace(ways=(way,))) for way in pair.ways)
            ):
                yield pair
