"""Applying a course's late penalty and its limit on submissions."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from rlgrade.hosted.attempts import Attempts
from rlgrade.hosted.late import days_late, penalised
from rlgrade.hosted.metadata import Metadata
from rlgrade.judge.results import Results
from rlgrade.settings import LatePenalty, Settings


def within_course_rules(
    grade: Callable[[], Results], settings: Settings, metadata: Metadata
) -> Results:
    """What `grade` gives, less any late penalty. Past the limit, the earlier results stand."""
    limit, penalty = settings.submissions_per_day, settings.late_penalty
    submitted, due = metadata.created_at, metadata.due

    attempts = Attempts(limit, metadata.history, submitted) if limit and submitted else None
    if attempts and not attempts.left:
        return _dated(attempts.refusal(settings.visibility), penalty, metadata)
    results = _dated(grade(), penalty, metadata)
    if attempts:
        results = attempts.noted_in(results)
    elif limit:
        results = _warned(results, "No limit on submissions applied: the metadata has no time.")
    if submitted and due:
        results = penalised(results, penalty, submitted, due)
    elif penalty:
        results = _warned(results, "No late penalty applied: the metadata has no time or due date.")
    return results


def _dated(results: Results, penalty: LatePenalty | None, metadata: Metadata) -> Results:
    """Note the days late, whatever the verdict. A regrade needs them: exports have no due dates."""
    if not (penalty and metadata.created_at and metadata.due):
        return results
    days = days_late(penalty, metadata.created_at, metadata.due)
    if days:
        results.extra_data["late"] = {**results.extra_data.get("late", {}), "days": days}
    return results


def _warned(results: Results, warning: str) -> Results:
    warnings = [*results.extra_data.get("warnings", []), warning]
    return replace(results, extra_data={**results.extra_data, "warnings": warnings})
