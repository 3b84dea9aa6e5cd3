"""Naming a known mistake beside an unknown one, by what the unknown one leaves alone.

That may be some of the cases, or which entries are ever written to. Of a function with
several outputs, each is looked at by itself.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from rlgrade_kit._runtime.checking.cases import Case
from rlgrade_kit._runtime.checking.diagnosis import (
    MOST_MISTAKES,
    SAME_AS,
    H,
    Hypothesis,
    has_behaviour,
)
from rlgrade_kit._runtime.checking.distribution import Distribution, Observation
from rlgrade_kit._runtime.values.base import flatten, shape_of

# On a case or two, an unknown bug may well give a known one's result.
_LEAST_CASES = 3


class _Result:
    """One output of one public case, as the student gave it. Entries are known by position."""

    def __init__(self, position: int, case: Case, output: int, yours: Any) -> None:
        self.position, self.case, self._output, self.yours = position, case, output, yours
        given = (data for _, _, data in case.inputs.encoded if _is_like(data, yours))
        self._starts = [flatten(each) for each in given]
        self.right = self.agreeing(case.expected)
        self.blanks = self._blanks(yours)
        self.size = len(flatten(yours))
        self.has_odd_blanks = not self.is_blank_like(case.expected)
        self.wrong = set(range(self.size)) - self.right - set(self.blanks)

    def agreeing(self, expected: Sequence[Distribution], slack: float = 0.0) -> set[int]:
        """The entries that are as in the nearest of these answers."""
        kind, case = self.case.outputs[self._output].type, self.case
        unit = case.unit + slack / case.tolerance
        gaps = (kind.gaps(self.yours, each, unit) for each in self._answers(expected))
        found = ({i for i, gap in enumerate(each) if gap <= case.tolerance} for each in gaps)
        return max(found, key=len, default=set())

    def is_blank_like(self, expected: Sequence[Distribution]) -> bool:
        return self.blanks in map(self._blanks, self._answers(expected))

    def is_changed_by(self, expected: Sequence[Distribution]) -> bool:
        """Whether a mistake that leads to these answers makes any difference here."""
        kind, case = self.case.outputs[self._output].type, self.case
        right, answers = self._answers(case.expected), self._answers(expected)[:1]
        gaps = (kind.gaps(answer, each, case.unit) for answer in answers for each in right)
        return all(max(each, default=0) > case.tolerance for each in gaps)

    def _answers(self, expected: Sequence[Distribution]) -> list[Any]:
        return [outcome[self._output] for each in expected for outcome in each.outcomes]

    def _blanks(self, answer: Any) -> dict[int, str]:
        """The entries that show no arithmetic: 0 or as in an argument, or else nan."""
        return {
            i: "nan" if x and math.isnan(x) else "untouched"
            for i, x in enumerate(flatten(answer))
            if not x or math.isnan(x) or any([x] == start[i : i + 1] for start in self._starts)
        }


def isolate(
    cases: Sequence[Case], seen: Sequence[Observation], singles: Sequence[H], share: float
) -> list[H]:
    """Those that are right wherever the student is, and alone give this `share` of the rest."""
    found: dict[str, H] = {}
    for results in _by_output(cases, seen) if has_behaviour(seen) else ():
        results.sort(key=lambda each: bool(each.wrong))
        possible = [
            each
            for each in singles
            if not each.ids[0].startswith(SAME_AS)
            and (_is_near_miss(results, each) or not any(_refutes(r, each) for r in results))
        ]
        drawn = [each for each in results if not each.case.lecture]
        for each in (*_by_results(drawn, possible, share), *_by_blanks(drawn, possible)):
            found.setdefault(each.ids[0], each)
    return list(found.values())[: MOST_MISTAKES - 1]


def isolating_case(cases: Sequence[Case], seen: Sequence[Observation], single: Hypothesis) -> int:
    """The position of the smallest failure that shows this mistake as clearly as any does."""

    def clarity(result: _Result) -> tuple[bool, ...]:
        expected = single.expected(result.position)
        has_its_blanks = result.has_odd_blanks and result.is_blank_like(expected)
        return _explained(result, single), has_its_blanks, result.is_changed_by(expected)

    wrong = [i for i, case in enumerate(cases) if not case.accepts(seen[i])]
    results = [r for each in _by_output(cases, seen) for r in each if r.position in wrong]
    return max(results, key=clarity).position if results else wrong[0]


def wrong_numbers(case: Case, seen: Observation) -> list[float]:
    """The wrong entries of a result that come from arithmetic."""
    results = (result for each in _by_output([case], [seen]) for result in each)
    return [flatten(each.yours)[i] for each in results for i in sorted(each.wrong)]


def _by_output(cases: Sequence[Case], seen: Sequence[Observation]) -> Iterator[list[_Result]]:
    for k in cases[0].amounts:
        yield [
            _Result(i, case, k, each.answers[0][0][k])
            for i, (case, each) in enumerate(zip(cases, seen))
            if each.answers and case.repeats == 1 and not case.extreme
        ]


def _is_like(argument: Any, result: Any) -> bool:
    return isinstance(argument, list) and shape_of(argument) == shape_of(result)


def _is_near_miss(results: Sequence[_Result], single: Hypothesis) -> bool:
    return any(single.expected(each.position)[0].slack for each in results[:1])


def _refutes(result: _Result, single: Hypothesis) -> bool:
    """Whether the student has an entry right that this mistake would spoil."""
    if not result.right or (expected := single.expected(result.position))[0].is_undefined:
        return False
    return not result.right <= result.agreeing(expected)


def _explained(result: _Result, single: Hypothesis) -> bool:
    # A model that may give any of several results fits by chance.
    if not result.wrong or len((expected := single.expected(result.position))[0].outcomes) != 1:
        return False
    return len(result.agreeing(expected, expected[0].slack)) == result.size


def _by_results(results: Sequence[_Result], possible: Sequence[H], share: float) -> Iterator[H]:
    """Those that alone give some of the wrong results, and enough of them."""
    evidence: dict[str, list[H]] = {}
    for result in results:
        alike = [each for each in possible if _explained(result, each)]
        exact = [each for each in alike if not each.expected(result.position)[0].is_vague]
        if sole := _sole(exact or alike):
            evidence.setdefault(sole.ids[0], []).append(sole)
    n_wrong = sum(bool(each.wrong) for each in results)
    for shown in evidence.values():
        enough = share * n_wrong
        if _is_near_miss(results, shown[0]):
            # Few other bugs come close at all, and those are more often exactly right.
            enough = sum(_refutes(each, shown[0]) for each in results)
        if len(shown) == n_wrong > 1 or len(shown) >= max(_LEAST_CASES, enough):
            yield shown[0]


def _by_blanks(results: Sequence[_Result], possible: Sequence[H]) -> Iterator[H]:
    """The one that leaves the very same entries blank in every case, if right code does not."""
    # A result with no blank at all is what many bugs give.
    unusual = sum(bool(r.blanks) and r.has_odd_blanks for r in results)
    if unusual >= _LEAST_CASES and any(each.wrong for each in results):
        alike = (
            h for h in possible if all(r.is_blank_like(h.expected(r.position)) for r in results)
        )
        yield from filter(None, [_sole(alike)])


def _sole(hypotheses: Iterable[H]) -> H | None:
    """The first, if they are all ways of one mistake."""
    found = list(hypotheses)
    return found[0] if len({each.ids[0] for each in found}) == 1 else None
