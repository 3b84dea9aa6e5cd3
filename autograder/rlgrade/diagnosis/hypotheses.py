"""The one mistake search: what a model returns when mistakes are made in it."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from rlgrade.exercise.bounds import TooSlow, bounded
from rlgrade.exercise.chance import TooManyPaths, distributions_of
from rlgrade.exercise.parts import Change, Mistake, Part, Watchful, algorithm, changed, combine
from rlgrade_kit._runtime.checking.cases import Case
from rlgrade_kit._runtime.checking.distribution import Distribution, Observation, Undefined
from rlgrade_kit._runtime.values.outputs import as_returned

MODEL_SECONDS = 2.0
_SLOWEST, _CASES_FOR_CANCELLING = 5, 10


class Way(NamedTuple):
    """One way of making a mistake."""

    id: str
    number: int
    change: Change
    is_rare: bool = False

    def __hash__(self) -> int:
        return hash(self[:2])


class Hypothesis(NamedTuple):
    """That a function is the model, in one of its right styles, with these mistakes."""

    among: Hypotheses
    style: int
    ways: tuple[Way, ...]

    @property
    def ids(self) -> list[str]:
        return [way.id for way in self.ways]

    @property
    def n_rare(self) -> int:
        return sum(way.is_rare for way in self.ways)

    def function(self, called: list[Part[Any, Any]] | None = None) -> Callable[..., Any]:
        """The model with these changes. It notes in `called` the parts that it reaches."""
        changes = combine([self.among.styles[self.style], *(way.change for way in self.ways)])
        return changed(self.among.model, changes if called is None else Watchful(changes, called))

    def expected(self, case: int) -> list[Distribution]:
        """What it gives on the public case at this position."""
        return self.among.run(self.style, self.ways, case).expected

    def gives(self, case: Case, seen: Observation) -> bool:
        """An extreme case that is too much for the model is passed over."""
        expected = self._run_on(case)
        is_too_much = expected[0].raises in (TooSlow.__name__, TooManyPaths.__name__)
        return bool(is_too_much and case.extreme) or case.accepts(seen, expected)

    def expected_on(
        self, case: Case, called: list[Part[Any, Any]] | None = None
    ) -> list[Distribution]:
        if case.extreme or self.ways in self.among.endless:
            return [Distribution([], [], raises=(Undefined if case.extreme else TooSlow).__name__)]
        expected = self._run_on(case, called)
        if expected[0].raises == TooSlow.__name__:
            self.among.endless.add(self.ways)
        return expected

    def _run_on(self, case: Case, called: list[Part[Any, Any]] | None = None) -> list[Distribution]:
        arguments = self.function(called), case.inputs, case.outputs, case.events
        try:
            with np.errstate(all="ignore"):
                return bounded(MODEL_SECONDS, distributions_of, *arguments)
        except Exception as error:
            return [Distribution([], [], raises=type(error).__name__)]


class _Run(NamedTuple):
    expected: list[Distribution]
    # The parts that were reached, and how many calls they had. Only single mistakes are watched.
    called: set[Part[Any, Any]]
    work: int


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
        self.ignoring = {name: each.id for each in mistakes for name in each.ignores}
        self._mistakes = mistakes
        self._runs: dict[Any, _Run] = {}
        # Ways that have once failed to end, and are not waited for again.
        self.endless: set[Any] = set()

    def run(self, style: int, ways: tuple[Way, ...], case: int) -> _Run:
        key = (case, style, ways)
        if (run := self._runs.get(key)) is None:
            run = self._runs[key] = self._first_run(style, ways, case)
        return run

    def _first_run(self, style: int, ways: tuple[Way, ...], case: int) -> _Run:
        for way in ways:
            others = tuple(other for other in ways if other is not way)
            without = self._runs.get((case, style, others))
            # A change to a part that is never reached makes no difference.
            if without and without.called and without.called.isdisjoint(way.change):
                return without
        called: list[Part[Any, Any]] = []
        watched = called if len(ways) < 2 else None
        expected = Hypothesis(self, style, ways).expected_on(self.cases[case], watched)
        return _Run(expected, set(called), len(called))

    def work(self, case: int) -> int:
        """How much a run on a public case takes, in calls to parts."""
        return self.run(0, (), case).work

    @cached_property
    def cheapest_first(self) -> list[int]:
        """The positions of the public cases that models are run on."""
        ordinary = (i for i, case in enumerate(self.cases) if not case.extreme)
        return sorted(ordinary, key=lambda i: (self.cases[i].repeats, self.work(i)))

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
                        way = Way(mistake.id, number, change, number >= mistake.n_usual_ways)
                        single = Hypothesis(self, style, (way,))
                        singles.setdefault((style, mistake.id, felt), single)
        return list(singles.values())

    @cached_property
    def evident(self) -> list[Hypothesis]:
        """Those that some public case shows."""
        return list(filter(self._is_evident, self.singles))

    def _is_evident(self, single: Hypothesis) -> bool:
        return any(departs(single.expected(i), self.cases[i]) for i in self.cheapest_first)

    @cached_property
    def _combinable(self) -> list[Hypothesis]:
        """In the catalogue's order, in which changes are always made.

        A way that runs on for far longer than right code, as without a limit, takes no part.
        """
        case = self.cheapest_first[len(self.cheapest_first) // 2]
        most = _SLOWEST * self.work(case)
        modelled = (each for each in self.singles if algorithm not in each.ways[0].change)
        return [e for e in modelled if not e.n_rare or self.run(e.style, e.ways, case).work <= most]

    def pairs(self, singles: Sequence[Hypothesis] | None = None) -> Iterator[Hypothesis]:
        """Every two of the usual ways."""
        singles = self.evident if singles is None else singles
        return self._pairs([each for each in singles if not each.n_rare])

    def _pairs(self, singles: Sequence[Hypothesis]) -> Iterator[Hypothesis]:
        chosen = filter(set(singles).__contains__, self._combinable)
        for first, second in itertools.combinations(chosen, 2):
            if first.style == second.style and first.ids != second.ids:
                yield Hypothesis(self, first.style, first.ways + second.ways)

    def extensions(self, base: Hypothesis) -> Iterator[Hypothesis]:
        """With one more mistake."""
        own = [each.ways[0] for each in self._combinable if each.style == base.style]
        ranks = {way: rank for rank, way in enumerate(own)}
        for way in (each for each in own if each.id not in base.ids):
            yield base._replace(ways=tuple(sorted([*base.ways, way], key=ranks.__getitem__)))

    def rivals(self, hypothesis: Hypothesis) -> Iterator[Hypothesis]:
        """With one of its mistakes replaced by another."""
        for kept in itertools.combinations(hypothesis.ways, len(hypothesis.ways) - 1):
            others = self.extensions(hypothesis._replace(ways=kept))
            yield from (each for each in others if each.ids != hypothesis.ids)

    def needs_all(self, hypothesis: Hypothesis) -> bool:
        """Whether each of its mistakes is one that a public case shows."""
        return all(self._is_evident(hypothesis._replace(ways=(way,))) for way in hypothesis.ways)

    def cancel_out(self, hypothesis: Hypothesis) -> bool:
        """Whether two of its mistakes mostly undo each other, and so stand for some third one."""

        def shown_by(*ways: Way) -> set[int]:
            each = hypothesis._replace(ways=ways)
            cases = self.cheapest_first[:_CASES_FOR_CANCELLING]
            return {i for i in cases if departs(each.expected(i), self.cases[i])}

        for one, other in itertools.combinations(hypothesis.ways, 2):
            both = shown_by(one) & shown_by(other)
            if len(both - shown_by(one, other)) > max(1, len(both) / 4):
                return True
        return False

    def pairs_like(self, small: Case, seen: Observation) -> Iterator[Hypothesis]:
        """Those that give a wrong answer just as it was seen. On a small case that is quick."""
        if small.repeats > 1:
            yield from self.pairs()
            return
        called: list[Part[Any, Any]] = []
        for style in range(len(self.styles)):
            Hypothesis(self, style, ()).expected_on(small, called)
        usual, at_work, opened = set(called), [], {}
        for each in self._combinable:
            called = []
            if departs(each.expected_on(small, called), small):
                at_work.append(each)
                opened[each.style, each.ways[0]] = set(called) - usual
        # Both show by themselves, or one leads to a part in which the other is made.
        pairs = dict.fromkeys(self._pairs(at_work))
        for pair in self.pairs(self.singles) if any(opened.values()) else ():
            for one, other in (pair.ways, pair.ways[::-1]):
                if not opened.get((pair.style, one), set()).isdisjoint(other.change):
                    pairs[pair] = None
        yield from (each for each in pairs if small.accepts(seen, each.expected_on(small)))
