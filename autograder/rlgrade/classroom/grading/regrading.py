"""Deciding whether a run grades the stored work again, and telling staff what has stood."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace

from rlgrade.classroom.scores.row import Row
from rlgrade.classroom.scores.standings import standings_of
from rlgrade.classroom.store.edition import Edition
from rlgrade.classroom.store.folder import OutFolder
from rlgrade.classroom.store.migration.first_run import note_unknown_exercises
from rlgrade.classroom.store.record import Record
from rlgrade.exercise.assignment import Assignment
from rlgrade.faults import SetupError
from rlgrade.fingerprint import own_exercises_digest
from rlgrade.judge.results import printable

_NAMED = 10


def settle_edition(
    record: Record, earlier: Record | None, assignment: Assignment, out: OutFolder, regrade: bool
) -> None:
    """Gives the record the earlier run's edition or, if staff have changed anything, the next."""
    own = own_exercises_digest(assignment, [out.path, *record.secrets])
    record.edition = Edition(record.settings, record.points, own)
    if not earlier:
        return
    old = earlier.edition
    has_new_settings = not old.has_settings(record.settings)
    has_new_points = record.points != old.points
    if has_new_points and not (has_new_settings or assignment.own_paths or regrade):
        raise SetupError(
            f"In this version of rlgrade, {record.title} has other exercises or points than those "
            "that the class was graded with. Add --regrade to grade everybody with them."
        )
    if has_new_settings or has_new_points:
        _check_all_work_is_here(record, earlier, out)
    if regrade or has_new_settings or has_new_points or old.own_exercises not in (None, own):
        record.edition.number = old.number + 1
        return
    record.edition = replace(old, own_exercises=own)
    note_unknown_exercises(record, earlier)


def _check_all_work_is_here(record: Record, earlier: Record, out: OutFolder) -> None:
    """Raises SetupError if some work that counts has no copy, and so cannot be graded again."""
    if not any(each.is_only_in_export for each in record.roster.submissions.values()):
        return
    stuck = [
        (row.student.name, submission.export)
        for row in standings_of(record, out).rows
        if (submission := row.outcome.submission) and submission.is_only_in_export
    ]
    if stuck:
        names = _listed([name for name, _ in stuck])
        raise SetupError(
            printable(
                f"The seed or settings would change, but the work of {len(stuck)} student(s) is no "
                f"longer in {stuck[0][1]}, and this folder has no copy: {names}. Run rlgrade class "
                f"on that export first, or keep the seed ({earlier.settings.seed}) and settings."
            )
        )


def version_notices(record: Record, rows: list[Row], installed: str) -> list[str]:
    """Tells staff whose work was graded by which version, unless this one graded it all."""
    by_version = defaultdict(list)
    for row in rows:
        if row.outcome.graded_by:
            by_version[row.outcome.graded_by].append(record.roster.name_of(row.student))
    if set(by_version) <= {installed}:
        return []
    return [
        "Stored scores stand, although another version gave them. To grade all the work with "
        f"{installed}, add --regrade. The column graded_by in grades.csv has each one's version.",
        *(
            f"Graded by {version}: {len(names)} student(s): {_listed(names)}."
            for version, names in sorted(by_version.items())
        ),
    ]


def _listed(names: list[str]) -> str:
    if len(names) > _NAMED:
        return "; ".join(names[:_NAMED]) + f" and {len(names) - _NAMED} more"
    return "; ".join(names)
