"""The audit of an assignment: which experiments it takes, and in what order."""

from __future__ import annotations

from collections.abc import Callable, Generator
from contextlib import closing
from typing import Any

from rlgrade.audit import mistakes, mutants, samples, scores, statistics, typed, unshown
from rlgrade.audit.bench import Bench, Experiment, Job
from rlgrade.audit.measurement import Measurement
from rlgrade.build.master import Master
from rlgrade.interfaces.typed import Question
from rlgrade.terminal import progress


def _in_turn(bench: Bench, jobs: list[Job]) -> Generator[Any, None, None]:
    for job in jobs:
        yield bench.do(job)


def audit(
    bench: Bench, run: Callable[[Bench, list[Job]], Generator[Any, None, None]] = _in_turn
) -> Generator[Measurement, None, None]:
    """Yield each measurement as soon as it is made.

    `run` yields the outcomes of the jobs, in order. A caller that stops early is to close this
    generator, which ends any processes of `run`.
    """
    experiments = _experiments(bench)
    jobs = [job for experiment in experiments for job in experiment.jobs]
    with closing(run(bench, jobs)) as outcomes:
        for experiment in experiments:
            own = []
            with progress(experiment.label, len(experiment.jobs)) as advance:
                for _ in experiment.jobs:
                    own.append(next(outcomes))
                    advance()
            yield from experiment.conclude(own)


def _experiments(bench: Bench) -> list[Experiment]:
    master = Master(bench.assignment, bench.settings)
    solution = master.script(solved=True)
    experiments = [scores.experiment(bench, solution, master.script())]
    if unshown.own_ids(bench.assignment):
        experiments.append(unshown.experiment())
    if bench.functions:
        programs = samples.read_samples(bench)
        experiments += [
            mistakes.experiment(bench),
            samples.experiment(bench, programs),
            mutants.experiment(bench, solution, master.script()),
            statistics.experiment(bench, solution, programs),
        ]
    if any(isinstance(each, Question) for each in bench.assignment.exercises):
        experiments.append(typed.experiment(bench))
    return experiments
