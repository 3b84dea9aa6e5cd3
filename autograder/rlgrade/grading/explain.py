"""Saying what is wrong with a function that is loaded in a worker."""

from __future__ import annotations

import time
from collections.abc import Sequence

from rlgrade.grading.examples import example_of, parting_of, smallest, smallest_for
from rlgrade.grading.hypotheses import Models
from rlgrade.grading.suite import Suite, Trial
from rlgrade_kit.checking.diagnosis import diagnose
from rlgrade_kit.checking.feedback import counterexample, headline
from rlgrade_kit.checking.laws import Seen
from rlgrade_kit.running.replies import FATAL
from rlgrade_kit.running.runner import Runner

_SHRINKING_SECONDS = 3


def explain_probes(models: Models, seen: Sequence[Seen], runner: Runner) -> tuple[list[str], str]:
    """The ids of the mistakes, and the feedback. It comes from public cases alone."""
    suite = models.suite
    cases = [probe.case for probe in suite.probes]
    diagnosis, fitting = diagnose(cases, seen, lambda: models.singles, models.pairs)
    opening = headline(suite.name, diagnosis, {each.id: each.says for each in suite.mistakes})
    if fitting and (trial := smallest_for(suite, fitting[0])):
        yours, parting = _see(trial, runner), parting_of(fitting[0], trial)
        if not trial.case.accepts(yours):
            return (
                diagnosis.ids,
                f"{opening}\n{counterexample(example_of(suite, trial), yours, parting)}",
            )
    failed = next(i for i, case in enumerate(cases) if not case.accepts(seen[i]))
    return diagnosis.ids, f"{opening}\n{shrunk(suite, suite.probes[failed], seen[failed], runner)}"


def shrunk(suite: Suite, trial: Trial, seen: Seen, runner: Runner) -> str:
    """A counterexample, shrunk by asking the student's function itself."""
    end = time.monotonic() + _SHRINKING_SECONDS
    is_cut_short = bool(seen.fault and seen.fault.kind in FATAL)

    def fails(candidate: Trial) -> bool:
        nonlocal seen, is_cut_short
        is_cut_short |= time.monotonic() > end
        if is_cut_short:
            return False
        yours = _see(candidate, runner)
        is_cut_short = bool(yours.fault and yours.fault.kind in FATAL)
        if is_cut_short or candidate.case.accepts(yours):
            return False
        seen = yours
        return True

    trial, is_finished = (trial, False) if is_cut_short else smallest(suite, trial, fails)
    example = example_of(suite, trial, is_finished and not is_cut_short)
    return counterexample(example, seen, None, suite.exercise.timeout_hint)


def _see(trial: Trial, runner: Runner) -> Seen:
    return trial.case.read(runner.call([trial.case.call])[0])
