"""Mutants of the model solution must lose points, or be shown to be as right as it is."""

from __future__ import annotations

import itertools
from collections.abc import Mapping
from dataclasses import replace

from rlgrade.audit.bench import Bench, passes
from rlgrade.audit.findings import Finding, share
from rlgrade.audit.mutation import Mutant, mutants
from rlgrade.exercise.extremes import LARGE, TINY
from rlgrade.exercise.suite import Suite
from rlgrade.settings import read_toml
from rlgrade.terminal import progress
from rlgrade_core.values.base import ValueType

EQUIVALENTS = "equivalents.toml"
_QUICK_STRIDE = 6
_FURTHER_SEEDS = 10


def audit_mutants(bench: Bench) -> Finding:
    every = list(mutants(bench.master.script(solved=True), _types(bench)))
    tried = every[::_QUICK_STRIDE] if bench.quick else every
    reasons = _reasons(bench)
    seeds = range(1, 2 if bench.quick else 1 + _FURTHER_SEEDS)
    further = [bench.suites_for(seed) for seed in seeds]
    lines, unexplained, n_survivors = [], [], 0
    with progress("Trying the mutants", len(tried)) as advance:
        for mutant in tried:
            if _survives(bench, mutant, [bench.suites[mutant.function]]):
                n_survivors += 1
                why = reasons.get(mutant.function, {}).get(mutant.change)
                if not why and mutant.limits_amounts and _is_unfelt(bench, mutant):
                    why = "no size or sign of the rewards brings it out"
                if not _survives(bench, mutant, [suites[mutant.function] for suites in further]):
                    unexplained.append(
                        f"{mutant.function}: {mutant.change}\n  is wrong, yet passes"
                    )
                elif why:
                    lines.append(f"{mutant.function}: {mutant.change}\n  is right: {why}")
                else:
                    unexplained.append(
                        f"{mutant.function}: {mutant.change}\n  keeps full marks: add a case that "
                        f"it fails, or say in {EQUIVALENTS} why it is right"
                    )
            advance()
    summary = f"lost points: {share(len(tried) - n_survivors, len(tried))}"
    return Finding("Mutants", [summary, *lines, *unexplained], not unexplained)


def _types(bench: Bench) -> dict[str, Mapping[str, ValueType]]:
    return {name: suite.hidden[0][0].inputs.types for name, suite in bench.suites.items()}


def _reasons(bench: Bench) -> dict[str, dict[str, str]]:
    paths = [folder / EQUIVALENTS for folder in bench.folders]
    return {name: why for path in paths if path.exists() for name, why in read_toml(path).items()}


def _is_unfelt(bench: Bench, mutant: Mutant) -> bool:
    """Whether it is right on the public cases at any scale, as if it clipped an action."""
    suite = bench.suites[mutant.function]
    rescaled = [
        suite.variant(replace(case, unit=abs(scale)), case.inputs.scaled(scale))
        for case in suite.public_cases
        if case.repeats == 1 and not case.extreme
        for scale in (LARGE, -LARGE, TINY)
    ]
    with bench.runner(mutant.source) as runner:
        runner.load(mutant.function, 0)
        return passes(list(filter(None, rescaled)), runner.call)


def _survives(bench: Bench, mutant: Mutant, suites: list[Suite]) -> bool:
    with bench.runner(mutant.source) as runner:
        return not runner.load(mutant.function, 0).fault and all(
            passes(suite.public_cases, runner.call)
            and passes([*suite.twins, *itertools.chain(*suite.hidden)], runner.call)
            for suite in suites
        )
