"""Saying what is wrong with a function that is loaded in a worker."""

from __future__ import annotations

import time
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from rlgrade.diagnosis.examples import example_of, divergence_of, smallest, smallest_for
from rlgrade.diagnosis.hypotheses import Models
from rlgrade.exercise.suite import Suite, Trial
from rlgrade_kit._runtime.checking.diagnosis import diagnose
from rlgrade_kit._runtime.checking.feedback import counterexample, headline
from rlgrade_kit._runtime.checking.distribution import Observation
from rlgrade_kit._runtime.running.replies import FATAL
from rlgrade_kit._runtime.running.runner import Runner

_SHRINKING_SECONDS = 3


class _Shrunk(NamedTuple):
    trial: Trial
    seen: Observation
    shorter_runs_pass: bool


def explain_probes(models: Models, seen: Sequence[Observation], runner: Runner) -> tuple[list[str], str]:
    """The ids of the mistakes, and the feedback. It comes from public cases alone."""
    suite = models.suite
    cases = [probe.case for probe in suite.probes]
    failed = next(i for i, case in enumerate(cases) if not case.accepts(seen[i]))
    small = cache(lambda: _shrink(suite, suite.probes[failed], seen[failed], runner))
    diagnosis, fitting = diagnose(
        cases, seen, lambda: models.singles, lambda: models.pairs_like(*small()[:2])
    )
    opening = headline(suite.name, diagnosis, {each.id: each.says for each in suite.mistakes})
    if fitting and (trial := smallest_for(suite, fitting[0])):
        yours = _see(trial, runner)
        if not trial.case.accepts(yours):
            shown = counterexample(example_of(suite, trial), yours, divergence_of(fitting[0], trial))
            return diagnosis.ids, f"{opening}\n{shown}"
    return diagnosis.ids, f"{opening}\n{_shown(suite, small())}"


def explain_case(suite: Suite, trial: Trial, seen: Observation, runner: Runner) -> str:
    return _shown(suite, _shrink(suite, trial, seen, runner))


def _shown(suite: Suite, shrunk: _Shrunk) -> str:
    example = example_of(suite, shrunk.trial, shrunk.shorter_runs_pass)
    return counterexample(example, shrunk.seen, None, suite.exercise.timeout_hint)


def _shrink(suite: Suite, trial: Trial, seen: Observation, runner: Runner) -> _Shrunk:
    """By asking the student's function itself."""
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
    return _Shrunk(trial, seen, is_finished and not is_cut_short)


def _see(trial: Trial, runner: Runner) -> Observation:
    return trial.case.read(runner.call([trial.case.call])[0])
