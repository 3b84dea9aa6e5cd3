"""The grader's adviser: it runs the mistakes' models, and shrinks by asking the student's code."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TypeVar

from rlgrade.diagnosis.examples import (
    contrasts_of,
    divergence_of,
    example_of,
    smallest,
    smallest_for,
)
from rlgrade.diagnosis.hypotheses import Hypotheses, Hypothesis
from rlgrade.diagnosis.staged import Trial, several
from rlgrade.exercise.suite import Suite
from rlgrade.faults import GraderFault
from rlgrade_kit._runtime.checking.cases import Calls, Case, observe
from rlgrade_kit._runtime.checking.clues import Contrast
from rlgrade_kit._runtime.checking.diagnosis import Diagnosis
from rlgrade_kit._runtime.checking.distribution import Observation
from rlgrade_kit._runtime.checking.feedback import counterexample, illustration
from rlgrade_kit._runtime.checking.isolation import isolating_case

T = TypeVar("T")
# Of the student's, for all shrinking. Seconds would give another example on another machine.
_MOST_LINES = 1_500_000


class LiveAdviser:
    """Advice on one failure of the function that `calls` calls. `seen` is of the public cases."""

    def __init__(
        self,
        suite: Suite,
        hypotheses: Hypotheses,
        seen: Sequence[Observation],
        failure: tuple[Case, Observation],
        calls: Calls,
        timeout_hint: str,
        warn: Callable[[], None],
    ) -> None:
        self.says, self.ignoring = hypotheses.says, hypotheses.ignoring
        self._suite, self._hypotheses, self._failure = suite, hypotheses, failure
        self._seen, self._calls, self._timeout_hint = seen, calls, timeout_hint
        self._warn = warn
        self._lines_left = _MOST_LINES

    def singles(self) -> list[Hypothesis]:
        return self._hypotheses.singles

    def several(self) -> list[Hypothesis]:
        return self._guarded(self._several, [])

    def contrasts(self, case: int) -> list[Contrast]:
        return self._guarded(lambda: contrasts_of(self._suite, self._hypotheses.cases[case]), [])

    def example(self, diagnosis: Diagnosis, fitting: Sequence[Hypothesis]) -> str:
        return self._guarded(lambda: self._example(diagnosis, fitting), "")

    def illustration(self, single: Hypothesis) -> str:
        def worded() -> str:
            if not (case := smallest_for(self._suite, single)):
                return ""
            example = example_of(self._hypotheses, case)
            return illustration(self._suite.name, example, divergence_of(single, case))

        return self._guarded(worded, "")

    def _guarded(self, advise: Callable[[], T], otherwise: T) -> T:
        """A failure in one kind of help must not take the others, and their credit, with it."""
        try:
            return advise()
        except GraderFault:
            raise
        except Exception:
            self._warn()
            return otherwise

    def _several(self) -> list[Hypothesis]:
        case, seen, _ = self._shrunk
        return several(
            self._hypotheses, self._seen, (case, seen), lambda h, x: self._shrink(x, h)[:2]
        )

    def _example(self, diagnosis: Diagnosis, fitting: Sequence[Hypothesis]) -> str:
        name, hypotheses = self._suite.name, self._hypotheses
        small = list(filter(None, (smallest_for(self._suite, each) for each in fitting[:1])))
        trials = list(zip(small, observe(small, self._calls)))
        # The example of a named mistake must show that mistake, and not another beside it.
        if fitting and diagnosis.how == "part" and not any(fitting[0].gives(*x) for x in trials):
            i = isolating_case(hypotheses.cases, self._seen, fitting[0])
            trials = [(hypotheses.cases[i], self._seen[i])]
        for case, seen in (each for each in trials if not each[0].accepts(each[1])):
            divergence = divergence_of(fitting[0], case)
            return counterexample(name, example_of(hypotheses, case), seen, divergence)
        case, seen, shorter_runs_pass = self._shrunk
        example = example_of(hypotheses, case, shorter_runs_pass)
        return counterexample(name, example, seen, None, self._timeout_hint)

    @cached_property
    def _shrunk(self) -> tuple[Case, Observation, bool]:
        return self._shrink(self._failure)

    def _shrink(
        self, failure: Trial, hypothesis: Hypothesis | None = None
    ) -> tuple[Case, Observation, bool]:
        """The smallest case on which it is wrong or, given a hypothesis, is unlike that."""
        case, seen = failure
        is_cut_short = seen.was_fatal

        def fails(candidate: Case) -> bool:
            nonlocal seen, is_cut_short
            if is_cut_short:
                return False
            (reply,) = self._calls([candidate.call._replace(most_lines=self._lines_left)])
            yours = candidate.read(reply)
            self._lines_left -= reply.lines_run
            is_cut_short = yours.was_fatal or self._lines_left <= 0
            expected = hypothesis.expected_on(candidate) if hypothesis else None
            # An exception that has been named must be in the example.
            is_another = seen.exception and yours.exception != seen.exception
            if is_cut_short or is_another or candidate.accepts(yours, expected):
                return False
            seen = yours
            return True

        is_cut_short |= self._lines_left <= 0
        case, is_finished = (case, False) if is_cut_short else smallest(self._suite, case, fails)
        return case, seen, is_finished and not is_cut_short
