"""Mutants of the model solution must lose points, or be shown to be as right as it is."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

from rlgrade.audit.bench import Bench, Experiment, Job, passes, unseen_cases
from rlgrade.audit.measurement import Measurement, share
from rlgrade.audit.mutation import Mutant, mutants
from rlgrade.exercise.extremes import LARGE, TINY
from rlgrade.exercise.suite import Suite
from rlgrade.settings import read_toml
from rlgrade_core.cases.case import Case

EQUIVALENTS = "equivalents.toml"
_QUICK_STRIDE = 6
_FURTHER_SEEDS = 10
# The mutants are divided among so many jobs.
_BATCHES = 20


class _Survivor(NamedTuple):
    """A mutant that keeps full marks."""

    function: str
    change: str
    fails_on_another_seed: bool
    # Whether it limits amounts, and yet is right however large or small the rewards are.
    is_unfelt: bool


def experiment(bench: Bench, solution: str, skeleton: str) -> Experiment:
    jobs: list[Job] = [(_try_batch, (solution, skeleton, batch)) for batch in range(_BATCHES)]
    return Experiment("Trying the mutants", jobs, partial(_conclude, bench))


@lru_cache(maxsize=1)
def _chosen(bench: Bench, solution: str, skeleton: str) -> list[Mutant]:
    """The mutants to try. A course's skeleton has defaults and prints that no case can test."""
    types = {name: bench.suite(name).hidden[0][0].inputs.types for name in bench.functions}
    own = bench.assignment.adapters
    types |= {name: {} for name in own if own[name]}  # their arguments are not the exercise's
    given = {line.strip() for line in ast.unparse(ast.parse(skeleton)).split("\n")}
    every = [x for x in mutants(solution, types) if x.function not in own or x.line not in given]
    return every[::_QUICK_STRIDE] if bench.quick else every


def _try_batch(bench: Bench, solution: str, skeleton: str, batch: int) -> list[_Survivor | None]:
    chosen = _chosen(bench, solution, skeleton)
    start, end = (len(chosen) * each // _BATCHES for each in (batch, batch + 1))
    return [_try(bench, mutant) for mutant in chosen[start:end]]


def _try(bench: Bench, mutant: Mutant) -> _Survivor | None:
    """What is known of a mutant that survives, or None if it fails a case."""
    name = mutant.function
    suite = bench.suite(name)
    with bench.runner(mutant.source) as runner:
        if runner.load(name, 0).fault:
            return None
        if not passes([*suite.public_cases, *unseen_cases(suite)], runner.call):
            return None
        seeds = range(1, 2 if bench.quick else 1 + _FURTHER_SEEDS)
        further = (case for seed in seeds for case in unseen_cases(bench.suite(name, seed)))
        is_wrong = not passes(further, runner.call)
        is_unfelt = mutant.limits_amounts and passes(_rescaled(suite), runner.call)
    return _Survivor(name, mutant.change, is_wrong, is_unfelt)


def _rescaled(suite: Suite) -> Iterator[Case]:
    """The ordinary public cases with large, negated and tiny rewards."""
    for case in suite.public_cases:
        if case.repeats == 1 and not case.extreme:
            for scale in (LARGE, -LARGE, TINY):
                inputs = case.inputs.scaled(scale)
                if variant := suite.variant(replace(case, unit=abs(scale)), inputs):
                    yield variant


def _conclude(bench: Bench, batches: list[list[_Survivor | None]]) -> Iterator[Measurement]:
    reasons = {}
    for folder in bench.folders:
        if (folder / EQUIVALENTS).exists():
            reasons.update(read_toml(folder / EQUIVALENTS))
    tried = [each for batch in batches for each in batch]
    right, unexplained = [], []
    for survivor in filter(None, tried):
        heading = f"{survivor.function}: {survivor.change}\n  "
        why = reasons.get(survivor.function, {}).get(survivor.change)
        if survivor.fails_on_another_seed:
            unexplained.append(f"{heading}is wrong, yet passes")
        elif why:
            right.append(f"{heading}is right: {why}")
        elif survivor.is_unfelt:
            right.append(f"{heading}is right: no size or sign of the rewards brings it out")
        else:
            unexplained.append(
                f"{heading}keeps full marks: add a case that it fails, or say in {EQUIVALENTS} "
                "why it is right"
            )
    summary = f"lost points: {share(tried.count(None), len(tried))}"
    yield Measurement("Mutants", [summary, *right, *unexplained], not unexplained)
