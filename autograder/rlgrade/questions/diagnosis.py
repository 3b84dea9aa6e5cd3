"""Naming the mistake that gives a student's numbers."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from rlgrade.exercise.chance import MODEL_ERRORS
from rlgrade.diagnosis.hypotheses import Way
from rlgrade.exercise.parts import Mistake, Part, Watchful, changed, combine
from rlgrade.interfaces.typed import Numbers, Trace, are_close, tolerance
from rlgrade_kit._runtime.checking.diagnosis import Diagnosis, named


class Outcome(NamedTuple):
    """What one mistake, or two, lead to. `values` is empty if they lead to no answer."""

    ways: tuple[Way, ...]
    model: Callable[..., Any]
    values: list[float]

    @property
    def ids(self) -> list[str]:
        return [way.id for way in self.ways]


class Outcomes:
    """The wrong answers that mistakes give to one trace, on one student's numbers."""

    def __init__(self, trace: Trace, numbers: Numbers, mistakes: Sequence[Mistake]) -> None:
        self._trace = trace
        self._numbers = numbers
        self._mistakes = mistakes
        self._exact = trace.exact(numbers)

    @cached_property
    def singles(self) -> list[Outcome]:
        used: set[Part[Any, Any]] = set()
        changed(self._trace.model, Watchful({}, used))(*self._numbers.values())
        return self._wrong(
            (Way(mistake.id, number, change),)
            for mistake in self._mistakes
            for number, change in enumerate(mistake.ways)
            if not used.isdisjoint(change)
        )

    @cached_property
    def pairs(self) -> list[Outcome]:
        pairs = itertools.combinations(self.singles, 2)
        return self._wrong(one.ways + other.ways for one, other in pairs if one.ids != other.ids)

    def could_be_rounding(self, typed: Sequence[float]) -> bool:
        """Whether each number is just cut off, or rounded to one decimal too few."""
        places = self._trace.decimals
        return all(
            abs(x - exact) <= 2 * tolerance(places)
            or (x == round(x, places - 1) and abs(x - exact) <= tolerance(places - 1))
            for x, exact in zip(typed, self._exact)
        )

    def diagnose(self, typed: Sequence[float]) -> tuple[Diagnosis, Outcome | None]:
        """A mistake must give every number. A pair is tried only if no single one does."""
        # Neither zeros nor a near miss show a working to go by.
        if not any(typed) or self.could_be_rounding(typed):
            return Diagnosis([]), None
        found = self._fitting(self.singles, typed) or self._fitting(self.pairs, typed)
        diagnosis = named([each.ids for each in found])
        return diagnosis, found[0] if found and diagnosis.how != "part" else None

    def _fitting(self, outcomes: list[Outcome], typed: Sequence[float]) -> list[Outcome]:
        return [each for each in outcomes if are_close(typed, each.values, self._trace.decimals)]

    def _wrong(self, combinations: Iterable[tuple[Way, ...]]) -> list[Outcome]:
        return [
            outcome
            for outcome in map(self._outcome, combinations)
            if len(outcome.values) == self._trace.size
            and np.isfinite(outcome.values).all()
            and not are_close(outcome.values, self._exact, self._trace.decimals)
        ]

    def _outcome(self, ways: tuple[Way, ...]) -> Outcome:
        model = changed(self._trace.model, combine(way.change for way in ways))
        try:
            with np.errstate(all="ignore"):
                return Outcome(ways, model, [float(x) for x in model(*self._numbers.values())])
        except MODEL_ERRORS:
            return Outcome(ways, model, [])
