"""The late penalty."""

from __future__ import annotations

import math
from dataclasses import replace
from datetime import datetime, timedelta, timezone

from rlgrade.judge.results import Lateness, Results
from rlgrade.settings import LatePenalty


def days_late(penalty: LatePenalty, submitted: datetime, due: datetime) -> int:
    """How many days of 24 hours have begun since the grace period ended."""
    # Within one zone, Python would subtract the clocks' readings and miss a change of the clocks.
    overdue = submitted.astimezone(timezone.utc) - due - timedelta(minutes=penalty.grace_minutes)
    return max(0, math.ceil(overdue / timedelta(days=1)))


def percent_off(penalty: LatePenalty, days: int) -> float:
    return min(days * penalty.percent_per_day, penalty.max_percent)


def penalised(
    results: Results, penalty: LatePenalty | None, submitted: datetime, due: datetime
) -> Results:
    """The results with a lower total and a note. The note has no points: those may be hidden."""
    if penalty is None or results.verdict != "graded":
        return results
    days = days_late(penalty, submitted, due)
    if not days:
        return results
    percent = percent_off(penalty, days)
    unit = "days" if days > 1 else "day"
    note = f"Late by {days} {unit}: {percent:g}% is taken off your total."
    late: Lateness = {"days": days, "percent": percent, "score_before": results.score}
    return replace(
        results,
        score=round(results.score * (1 - percent / 100), 2),
        output=f"{note}\n{results.output}",
        extra_data={**results.extra_data, "late": late},
    )
