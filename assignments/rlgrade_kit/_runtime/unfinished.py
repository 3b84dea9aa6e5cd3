"""Explaining work that is partly unwritten, such as a class that still lacks a method."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from rlgrade_kit._runtime.checking.cases import Case
from rlgrade_kit._runtime.checking.diagnosis import Diagnosis, Hypothesis
from rlgrade_kit._runtime.checking.distribution import Distribution, Observation
from rlgrade_kit._runtime.checking.explain import Adviser, Experiments, Explanation, explain


def explain_written(
    subject: str,
    cases: Sequence[Case],
    seen: Sequence[Observation],
    adviser: Adviser[Any],
    experiments: Experiments,
) -> Explanation:
    """As `explain`, but names are first sought in the cases that reach no unwritten code."""
    kept = [i for i, each in enumerate(seen) if not each.is_unwritten]
    stubs = [each.fault.text for each in seen if each.fault and each.is_unwritten]
    if stubs and not all(cases[i].accepts(seen[i]) for i in kept):
        # No edit could mend the cases that are left out, so none is tried.
        some = Experiments(experiments.calls, lambda case: experiments.contrasts(kept[case]))
        written = [cases[i] for i in kept], [seen[i] for i in kept]
        why = explain(subject, *written, _NarrowedAdviser(adviser, kept), some)
        if why.mistakes:
            return why._replace(text=f"{why.text}\nA part is also not written yet:\n{stubs[0]}")
    return explain(subject, cases, seen, adviser, experiments)


class _Narrowed(NamedTuple):
    """A hypothesis on the public cases at the `kept` positions."""

    whole: Hypothesis
    kept: Sequence[int]

    @property
    def ids(self) -> Sequence[str]:
        return self.whole.ids

    def expected(self, case: int) -> list[Distribution]:
        return self.whole.expected(self.kept[case])

    def gives(self, case: Case, seen: Observation) -> bool:
        return self.whole.gives(case, seen)


class _NarrowedAdviser:
    """An adviser on the public cases at the `kept` positions."""

    def __init__(self, whole: Adviser[Any], kept: Sequence[int]) -> None:
        self.says, self._whole, self._kept = whole.says, whole, kept

    def singles(self) -> Iterator[_Narrowed]:
        return (_Narrowed(each, self._kept) for each in self._whole.singles())

    def several(self) -> Iterator[_Narrowed]:
        """The search for several goes by every case, so it can find none."""
        return iter(())

    def example(self, diagnosis: Diagnosis, fitting: Sequence[_Narrowed]) -> str:
        return self._whole.example(diagnosis, [each.whole for each in fitting])
