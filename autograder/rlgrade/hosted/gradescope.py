"""Grading the one submission in a folder that is laid out like Gradescope's /autograder."""

from __future__ import annotations

import sys
import traceback
from dataclasses import replace
from pathlib import Path

from rlgrade.hosted.attempts import Attempts
from rlgrade.hosted.late import days_late, penalised
from rlgrade.hosted.manifest import PRIVATE, Manifest
from rlgrade.hosted.metadata import Metadata, read_metadata
from rlgrade.judge.grader import Grader
from rlgrade.judge.results import Results, fault_results
from rlgrade.sandbox.sandbox import Sandbox
from rlgrade.settings import LatePenalty

METADATA = "submission_metadata.json"
RESULTS = "results/results.json"


def run(root: Path) -> Results:
    """Writes the results file. Gradescope shows what is printed to staff only."""
    try:
        results = _within_course_rules(root)
    except Exception:
        results = fault_results(traceback.format_exc())
    results.write(root / RESULTS)
    for warning in results.extra_data.get("warnings", []):
        print(f"Warning: {warning}")
    if results.verdict == "fault":
        print(results.extra_data["reason"])
    return results


def _within_course_rules(root: Path) -> Results:
    manifest, metadata = Manifest.read(root / "source"), read_metadata(root / METADATA)
    limit, penalty = manifest.settings.submissions_per_day, manifest.settings.late_penalty
    submitted, due = metadata.created_at, metadata.due

    attempts = Attempts(limit, metadata.history, submitted) if limit and submitted else None
    if attempts and not attempts.left:
        return _dated(attempts.refusal(manifest.settings.visibility), penalty, metadata)
    results = _dated(_graded(root, manifest, metadata), penalty, metadata)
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
    """An export has no due dates, so a regrade needs the days late, whatever the verdict was."""
    if not (penalty and metadata.created_at and metadata.due):
        return results
    days = days_late(penalty, metadata.created_at, metadata.due)
    if days:
        results.extra_data["late"] = {**results.extra_data.get("late", {}), "days": days}
    return results


def _graded(root: Path, manifest: Manifest, metadata: Metadata) -> Results:
    with Sandbox() as sandbox:
        grader = Grader(
            manifest.assignment(root / "source"),
            manifest.settings,
            sandbox,
            secrets=[root / "source" / PRIVATE, root / METADATA, root / "results"],
            outputs=[root / RESULTS],
        )
        return grader.grade(root / "submission", metadata.submitters)


def _warned(results: Results, warning: str) -> Results:
    warnings = [*results.extra_data.get("warnings", []), warning]
    return replace(results, extra_data={**results.extra_data, "warnings": warnings})


if __name__ == "__main__":
    run(Path(sys.argv[1]))
