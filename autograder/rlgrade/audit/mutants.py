"""Mutants of the model solution must lose points, or be shown to be as right as it is."""

from __future__ import annotations

import itertools
from pathlib import Path

import tomli

from rlgrade.audit.bench import Bench, passes
from rlgrade.audit.findings import Finding, share
from rlgrade.audit.mutation import Mutant, mutants
from rlgrade.grading.arguments import scaled
from rlgrade.diagnosis.examples import variant
from rlgrade.exercise.extremes import LARGE, TINY
from rlgrade.exercise.suite import Suite
from rlgrade.terminal import progress

EQUIVALENTS = "equivalents.toml"
_QUICK_STRIDE = 6
_FURTHER_SEEDS = 10


def audit_mutants(bench: Bench) -> Finding:
    every = list(mutants(bench.master.script(solved=True), bench.assignment.names))
    tried = every[::_QUICK_STRIDE] if bench.quick else every
    reasons = _reasons(bench.assignment.folder / EQUIVALENTS)
    seeds = range(1, 2 if bench.quick else 1 + _FURTHER_SEEDS)
    further = [bench.assignment.suites(bench.options.seed + seed) for seed in seeds]
    lines, unexplained, n_survivors = [], [], 0
    with progress("Trying the mutants", len(tried)) as advance:
        for mutant in tried:
            position = bench.assignment.names.index(mutant.function)
            if _survives(bench, mutant, [bench.suites[position]]):
                n_survivors += 1
                why = reasons.get(mutant.function, {}).get(mutant.change)
                if not why and mutant.limits_amounts and _is_unfelt(bench, mutant, position):
                    why = "no size or sign of the rewards brings it out"
                if not _survives(bench, mutant, [suites[position] for suites in further]):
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


def _reasons(path: Path) -> dict[str, dict[str, str]]:
    return tomli.loads(path.read_text("utf-8-sig")) if path.exists() else {}


def _is_unfelt(bench: Bench, mutant: Mutant, position: int) -> bool:
    """Whether it is right on the public cases at any scale, as if it clipped an action."""
    suite = bench.suites[position]
    rescaled = [
        variant(
            suite,
            probe._replace(case=probe.case._replace(unit=abs(scale))),
            scaled(probe.arguments, scale),
        )
        for probe in suite.probes
        if probe.case.call.repeats == 1 and not probe.extreme
        for scale in (LARGE, -LARGE, TINY)
    ]
    with bench.runner(mutant.source) as runner:
        runner.load(mutant.function, 0)
        return passes(list(filter(None, rescaled)), runner.call)


def _survives(bench: Bench, mutant: Mutant, suites: list[Suite]) -> bool:
    with bench.runner(mutant.source) as runner:
        return not runner.load(mutant.function, 0).fault and all(
            passes(suite.probes, runner.call)
            and passes([*suite.twins, *itertools.chain(*suite.hidden)], runner.call)
            for suite in suites
        )
