"""Measuring a worksheet's variants: can each be done by hand, and is copying one of any use?"""

from __future__ import annotations

import re
from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from rlgrade.audit.measurement import Measurement
from rlgrade.interfaces.trace import Trace
from rlgrade.interfaces.typed import are_close, tolerance

# What "by hand" means, for one trace.
MOST_LINES = 16
MOST_OPERATIONS = 32
LARGEST_NUMBER = 30
MOST_DECIMALS = 4
LARGEST_DENOMINATOR = 30
MOST_FOR_COPYING, MOST_MEAN_FOR_COPYING = 0.2, 0.01


def example_ids(count: int) -> list[str]:
    """Student ids as a class has them: consecutive numbers, and near-identical emails."""
    return [f"student{n}@example.edu" if n % 2 else str(90_000_000 + n) for n in range(count)]


def is_short(value: float) -> bool:
    """Whether a number is small, and is a short decimal or a fraction with a small denominator."""
    fraction = Fraction(value).limit_denominator(LARGEST_DENOMINATOR)
    nearest = min(abs(value - round(value, MOST_DECIMALS)), abs(value - fraction))
    return abs(value) <= LARGEST_NUMBER and nearest < 1e-9


def audit_effort(traces: Sequence[Trace], ids: Sequence[str]) -> Measurement:
    """Measure the longest working of each trace, and count the variants unfit for paper."""
    lines, ok = [], True
    for trace in traces:
        most_lines = most_operations = unfit = 0
        for numbers in map(trace.draw, ids):
            working, exact = trace.working(numbers), trace.exact(numbers)
            operations = sum(len(re.findall(" [+−×/] ", update.text)) for update in working)
            most_lines = max(most_lines, len(working))
            most_operations = max(most_operations, operations)
            unfit += not (
                all(is_short(float(update.value)) for update in working)
                and are_close((trace.model or trace.reference)(*numbers.values()), exact, 9)
                and not are_close([0.0] * trace.size, exact, trace.decimals)
            )
        lines.append(
            f"{trace.name}: at most {most_lines} lines and {most_operations} operations; "
            f"{unfit} variants with a long number, a wrong working or only zeros"
        )
        ok &= most_lines <= MOST_LINES and most_operations <= MOST_OPERATIONS and not unfit
    return Measurement(f"Solvable by hand, for {len(ids)} ids", lines, ok)


def audit_copying(
    traces: Sequence[Trace], points: dict[str, float], ids: Sequence[str]
) -> Measurement:
    """Measure what each id earns with each other id's answers, whether exact or rounded."""
    earned = np.zeros((len(ids), len(ids)))
    for trace in traces:
        exact = np.array([trace.exact(trace.draw(each)) for each in ids])
        gaps = [
            np.max([abs(own[:, None] - other) for own, other in zip(exact.T, copied.T)], axis=0)
            for copied in (exact, exact.round(trace.decimals))
        ]
        earned += points[trace.name] * (np.minimum(*gaps) <= tolerance(trace.decimals))
    shares = earned[~np.eye(len(ids), dtype=bool)] / (sum(points[t.name] for t in traces) or 1)
    lines = [
        f"share of the hand-trace points: mean {shares.mean():.3%}, worst pair {shares.max():.1%} "
        f"(under {MOST_FOR_COPYING:.0%})",
        f"{np.count_nonzero(shares)} of {shares.size} ordered pairs earn anything, "
        f"{np.count_nonzero(shares == shares.max())} the most",
    ]
    # Of a few traces, one that agrees by chance is a large share, so only the mean can be held low.
    has_few = len(traces) * MOST_FOR_COPYING <= 1
    ok = shares.mean() < MOST_MEAN_FOR_COPYING and (has_few or shares.max() < MOST_FOR_COPYING)
    return Measurement(f"Copying, among {len(ids)} ids", lines, bool(ok))
