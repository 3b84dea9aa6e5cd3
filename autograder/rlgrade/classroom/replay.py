"""Running one student's work again, to show the hidden cases that it fails."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator
from pathlib import Path

from rlgrade.classroom.cells import shown
from rlgrade.classroom.exports.storage import Storage, open_storage
from rlgrade.classroom.grading.examiner import Examiner
from rlgrade.classroom.roster.students import ClassSubmission, submitters_of
from rlgrade.classroom.scores.standings import standings_of
from rlgrade.classroom.store.folder import OutFolder
from rlgrade.classroom.store.kept_work import digests_of, kept_upload
from rlgrade.faults import SetupError
from rlgrade.fingerprint import installed_version, own_exercises_digest
from rlgrade.judge.grader import Grader
from rlgrade.judge.results import printable
from rlgrade_core.upload.files import Refusal

_LONGEST = 1_000_000


def replay(
    out: OutFolder,
    who: str,
    function: str | None,
    export: Path | None,
    every_case: bool,
    unconfined: bool,
) -> Iterator[str]:
    """Runs a student's work again, and yields the paragraphs to print. No grade changes."""
    record = out.finished_record()
    if function:
        record.check_exercise(function)
    row = standings_of(record, out).row_of(who)
    student, submission = row.student, row.outcome.submission
    if not submission or not submission.parts:
        raise SetupError(f"The export holds no work of {student.name}.")
    submitters = submitters_of(record.roster.authors()[submission.key])
    yield printable(
        f"{student.name} ({student.key}), {submission.key}, seed {record.settings.seed}. "
        f"Score in grades.csv: {shown(row.score) or 'none'}."
    )
    secrets = [*record.secrets, *filter(None, [export])]
    examiner = Examiner(record.assignment, record.settings, out, unconfined, secrets)
    try:
        storage, parts = _export_of(submission, export), submission.parts
        with (
            out.held(),
            examiner,
            storage.upload(parts, out.scratch)
            if storage
            else kept_upload(submission, out) as upload,
        ):
            grader, stored = examiner.grader, out.result(submission)
            stamp = record.stamp_of(submission, stored) if stored else None
            if stamp and stamp["graded_by"] != (installed := installed_version()):
                yield (
                    f"Warning: the score was given by {stamp['graded_by']}. This is {installed}, "
                    "whose cases and points may differ."
                )
            own = own_exercises_digest(grader.assignment, [out.path, *secrets])
            if record.edition.own_exercises not in (None, own):
                yield "Warning: your own exercises have changed since the class run."
            if storage and submission.work not in ("", digests_of(storage, parts).work):
                yield "Warning: the submission's files have changed since the class run."
            yield from _rerun(grader, upload, submitters, function, every_case)
    except Refusal as refusal:
        yield printable(f"Not graded. {refusal}")


def _export_of(submission: ClassSubmission, export: Path | None) -> Storage | None:
    """The export to take the work from, or None to take the folder's own copy."""
    if not (export or submission.is_only_in_export):
        return None
    export = export or Path(submission.export)
    storage = open_storage(export) if export.exists() else None
    if not (storage and all(map(storage.holds, submission.parts.values()))):
        raise SetupError(
            f"{printable(submission.exported_as)} is no longer in {export}. Say where its export "
            "is with --export."
        )
    return storage


def _rerun(
    grader: Grader, upload: Path, submitters: list[str], function: str | None, every_case: bool
) -> Iterator[str]:
    """Yields the failing cases. All functions are run, since one may build on another."""
    results = grader.sit(upload, submitters).results
    for name in [function] if function else results:
        if name in grader.assignment.marked_by_hand:
            yield f"{name} is marked by hand: see marking/{name}.html."
            continue
        entries = grader.entries(name, results[name].assessed())
        score = sum(entry.score for entry in entries)
        heading = f"{name}: {shown(score)} / {shown(grader.points[name])}"
        if all(entry.passed for entry in entries):
            yield f"{heading}. No case fails."
        else:
            yield heading
            for paragraph in results[name].replay(grader.points[name], grader.costs, every_case):
                yield textwrap.indent(printable(paragraph, limit=_LONGEST), "  ")
