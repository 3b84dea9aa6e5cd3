"""The tests of functions that draw numbers: how seldom they fail right code, and what they see."""

from __future__ import annotations

import itertools
import math
import random
from bisect import bisect_left
from collections import Counter
from typing import Any

import numpy as np

from rlgrade.audit.bench import Bench, calls_to, passes
from rlgrade.audit.findings import Finding
from rlgrade.audit.samples import read_samples
from rlgrade.exercise.betting import RISK_PER_REPLAY
from rlgrade.exercise.replay import Replay
from rlgrade.exercise.suite import Suite
from rlgrade.terminal import progress
from rlgrade_core.cases.case import Case
from rlgrade_core.cases.distribution import (
    Distribution,
    Observation,
    is_surprising,
)

MOST_RISK = 1e-6
MOST_WATCHED_BIAS = 0.05
POWER = 0.99
SIMULATIONS = 10_000
_QUICK_SIMULATIONS = 300


def audit_statistics(bench: Bench) -> Finding:
    sampler_runs = bench.sampler_runs
    tests = [
        (suite, *each) for suite in bench.suites.values() for each in _random_cases(bench, suite)
    ]
    if not tests:
        return Finding("Statistical tests", ["there are none"], True)
    simulations = _QUICK_SIMULATIONS if bench.quick else SIMULATIONS
    rng = np.random.default_rng(bench.settings.seed % 2**32)
    lines = [f"{'':<58}calls  proved bound  failed  bias seen"]
    risk, ok = 0.0, True
    replays: Counter[str] = Counter()
    with progress("Simulating the statistical tests", len(tests)) as advance:
        for suite, name, case in tests:
            # Right code follows one of the laws, and can fail only by failing that one.
            bound = max(distribution.risk(case.repeats) for distribution in case.expected)
            risk += bound
            advance()
            if isinstance(case.expected[0], Replay):
                replays[suite.name] += 1
                continue
            failures = _simulated_failures(case, simulations, rng)
            bias = smallest_bias_seen(case.expected[0], case.repeats)
            lines.append(
                f"{f'{suite.name}: {name}':<58}{case.repeats:>5}"
                f"{bound:>14.1e}{failures:>8}{bias:>11.3f}"
            )
            ok &= not failures and (not case.events or bias <= MOST_WATCHED_BIAS)
    for name, count in replays.items():
        lines.append(f"{f'{name}: {count} replays':<63}{count * RISK_PER_REPLAY:>14.1e}")
    lines += [
        f"failed: of {simulations:,} draws from the exact distribution. bias seen: the least error "
        f"in any one chance that fails {POWER:.0%} of the time.",
        f"chance that a correct submission fails any of them: at most {risk:.1e}",
    ]
    for suite in dict.fromkeys(suite for suite, _, _ in tests):
        cases = [case for owner, _, case in tests if owner is suite]
        programs = _correct_programs(bench, suite.name)
        with progress(f"Running correct versions of {suite.name}", sampler_runs) as advance:
            failures = 0
            for seed, program in zip(range(sampler_runs), itertools.cycle(programs)):
                random.seed(seed)
                np.random.seed(seed)
                failures += not passes(cases, calls_to(program, 2 * seed))
                advance()
        lines.append(
            f"{suite.name}: {len(programs)} correct programs failed {failures} of "
            f"{sampler_runs:,} seeded runs of all its statistical tests"
        )
        ok &= not failures
    return Finding("Statistical tests", lines, ok and risk <= MOST_RISK)


def _random_cases(bench: Bench, suite: Suite) -> list[tuple[str, Case]]:
    named = [(case.lecture or "self-check", case) for case in suite.public_cases]
    named += [(f"twin of {twin.lecture}", twin) for twin in suite.twins]
    named += [
        (g.name, t)
        for g, cases in zip(bench.functions[suite.name].groups, suite.hidden)
        for t in cases
    ]
    return [
        (name, case) for name, case in named if any(e.risk(case.repeats) for e in case.expected)
    ]


def _simulated_failures(case: Case, simulations: int, rng: np.random.Generator) -> int:
    failures = 0
    for _, distribution in zip(range(simulations), itertools.cycle(case.expected)):
        counts = rng.multinomial(
            case.repeats, np.divide(distribution.chances, sum(distribution.chances))
        )
        failures += not case.accepts(
            Observation([x for x in zip(distribution.outcomes, counts.tolist()) if x[1]])
        )
    return failures


def smallest_bias_seen(distribution: Distribution, repeats: int) -> float:
    """From exact binomial tails: the worst over the events, upwards and downwards."""
    n = repeats * len(distribution.events_of(0))
    counts = np.arange(n + 1)
    log_ways = np.array(
        [math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1) for k in counts]
    )
    worst = 0.0
    for chance in set(distribution.event_chances().values()):
        rejected = np.array([is_surprising(k, n, chance) for k in range(n + 1)])
        for direction in (1, -1):
            shifts = [x / 1000 for x in range(1000) if 0 < chance + direction * x / 1000 < 1]

            def is_seen(shift: float) -> bool:
                p = chance + direction * shift  # noqa: B023
                likelihood = np.exp(log_ways + counts * math.log(p) + (n - counts) * math.log1p(-p))
                return bool(likelihood[rejected].sum() >= POWER)  # noqa: B023

            worst = max(worst, bisect_left(shifts, True, key=is_seen) / 1000)
    return worst


def _correct_programs(bench: Bench, function: str) -> list[Any]:
    """These are the assignment's own files, so they may run in this process."""
    samples = [s.source for s in read_samples(bench) if s.function == function and not s.mistakes]
    programs = [bench.functions[function].reference]
    for source in [bench.master.script(solved=True), *samples]:
        namespace: dict[str, Any] = {}
        exec(source, namespace)
        programs.append(namespace[function])
    return programs
