"""The grader's adviser: it runs the mistakes' models, and shrinks by asking the student's code."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from functools import cached_property

from rlgrade.diagnosis.examples import divergence_of, example_of, smallest, smallest_for
from rlgrade.diagnosis.hypotheses import Hypotheses, Hypothesis
from rlgrade.exercise.suite import Suite
from rlgrade_kit._runtime.checking.cases import Calls, Case, observe
from rlgrade_kit._runtime.checking.diagnosis import Diagnosis
from rlgrade_kit._runtime.checking.distribution import Observation
from rlgrade_kit._runtime.checking.feedback import counterexample

_SHRINKING_SECONDS = 3


class LiveAdviser:
    """Advice on one failure of the function that `calls` calls."""

    def __init__(
        self,
        suite: Suite,
        hypotheses: Hypotheses,
        failure: tuple[Case, Observation],
        calls: Calls,
        timeout_hint: str,
    ) -> None:
        self.says = hypotheses.says
        self._suite, self._hypotheses, self._failure = suite, hypotheses, failure
        self._calls, self._timeout_hint = calls, timeout_hint

    def singles(self) -> list[Hypothesis]:
        return self._hypotheses.singles

    def pairs(self) -> Iterator[Hypothesis]:
        return self._hypotheses.pairs_like(*self._shrunk[:2])

    def example(self, diagnosis: Diagnosis, fitting: Sequence[Hypothesis]) -> str:
        name, model = self._suite.name, self._hypotheses.model
        if fitting and (case := smallest_for(self._suite, fitting[0])):
            (seen,) = observe([case], self._calls)
            if not case.accepts(seen):
                divergence = divergence_of(fitting[0], case)
                return counterexample(name, example_of(model, case), seen, divergence)
        case, seen, shorter_runs_pass = self._shrunk
        example = example_of(model, case, shorter_runs_pass)
        return counterexample(name, example, seen, None, self._timeout_hint)

    @cached_property
    def _shrunk(self) -> tuple[Case, Observation, bool]:
        case, seen = self._failure
        end, is_cut_short = time.monotonic() + _SHRINKING_SECONDS, seen.was_fatal

        def fails(candidate: Case) -> bool:
            nonlocal seen, is_cut_short
            is_cut_short |= time.monotonic() > end
            if is_cut_short:
                return False
            (yours,) = observe([candidate], self._calls)
            is_cut_short = yours.was_fatal
            if is_cut_short or candidate.accepts(yours):
                return False
            seen = yours
            return True

        case, is_finished = (case, False) if is_cut_short else smallest(self._suite, case, fails)
        return case, seen, is_finished and not is_cut_short
