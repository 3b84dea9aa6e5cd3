"""Grading the one submission in a folder that is laid out like Gradescope's /autograder."""

from __future__ import annotations

import gc
import json
import sys
import traceback
from functools import partial
from pathlib import Path

from rlgrade.hosted.manifest import PRIVATE, Manifest
from rlgrade.judge.grader import Grader
from rlgrade.judge.results import Results, fault_results
from rlgrade.sandbox.sandbox import Sandbox

METADATA = "submission_metadata.json"
RESULTS = "results/results.json"


def run(root: Path) -> Results:
    """Grade the submission, and write the results file.

    Gradescope shows what is printed to staff only."""
    try:
        results = _results(root)
    except Exception:
        results = fault_results(traceback.format_exc())
    results.write(root / RESULTS)
    for warning in results.extra_data.get("warnings", []):
        print(f"Warning: {warning}")
    if results.verdict == "fault":
        print(results.extra_data["reason"])
    return results


def _results(root: Path) -> Results:
    manifest = Manifest.read(root / "source")
    settings = manifest.settings
    if not (settings.submissions_per_day or settings.late_penalty):
        return _graded(root, manifest)
    # These import pydantic, which takes a sixth as long as a whole grade.
    from rlgrade.hosted.course_rules import within_course_rules
    from rlgrade.hosted.metadata import read_metadata

    metadata = read_metadata(root / METADATA)
    return within_course_rules(partial(_graded, root, manifest), settings, metadata)


def _graded(root: Path, manifest: Manifest) -> Results:
    with Sandbox() as sandbox:
        grader = Grader(
            manifest.assignment(root / "source"),
            manifest.settings,
            sandbox,
            secrets=[root / "source" / PRIVATE, root / METADATA, root / "results"],
            outputs=[root / RESULTS],
        )
        grader.keep_cases()
        return grader.grade(root / "submission", submitters_in(root / METADATA))


def submitters_in(metadata: Path) -> list[str]:
    """The ids and emails of those who handed the work in, as far as the metadata can be read."""
    try:
        users = json.loads(metadata.read_bytes())["users"]
        names = [u.get(key) for u in users if isinstance(u, dict) for key in ("sid", "email")]
    except (OSError, ValueError, LookupError, TypeError):
        return []
    return [str(each) for each in names if each and isinstance(each, (str, int))]


if __name__ == "__main__":
    gc.set_threshold(100_000)  # a run is short, and makes few cycles
    run(Path(sys.argv[1]))
    gc.freeze()  # or leaving Python would look through all that was made
