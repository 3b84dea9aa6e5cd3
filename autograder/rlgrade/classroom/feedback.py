"""feedback/: a page for each student, and the zips in which Canvas and Moodle take them back."""

from __future__ import annotations

import zipfile
from dataclasses import replace
from pathlib import Path

from rlgrade.classroom.extracts import Extract, stored_extract
from rlgrade.classroom.lateness import time_of
from rlgrade.classroom.pages import results_for, write_page
from rlgrade.classroom.record import OutFolder, Record
from rlgrade.classroom.roster import file_stem
from rlgrade.classroom.row import Row
from rlgrade.classroom.standings import Standings
from rlgrade.judge.results import TestResult


def page_of(row: Row) -> str:
    """Its path in the out folder. Only a score that is final has one."""
    return "" if row.score is None else f"feedback/{file_stem(row.student.key)}.html"


def write_feedback(standings: Standings, out: OutFolder, folder: Path) -> None:
    record, rows = standings.record, list(filter(page_of, standings.rows))
    for row in rows:
        results = results_for(row, out) if row.outcome.score is not None else None
        extract = stored_extract(row.outcome.submission, out) if row.marks else None
        # The page is given neither the record nor the row's notes: it cannot show what they hold.
        write_page(
            "feedback",
            folder / page_of(row),
            title=record.title,
            total=record.total,
            worth=record.points,
            bonus=record.settings.bonus,
            questions={name: each.text for name, each in record.questions.items()},
            row=replace(row, notes=[]),
            handed_in=row.outcome.submission and time_of(row.outcome.submission, record.due),
            results=results,
            tests=[*filter(None, map(_for_student, results.tests if results else []))],
            answers=(extract or Extract()).answers,
        )
    for system, names in _names_to_return(record, rows).items():
        if names:
            with zipfile.ZipFile(folder / f"{system}-feedback.zip", "w") as archive:
                for name, row in names.items():
                    page = (folder / page_of(row)).read_bytes()
                    archive.writestr(zipfile.ZipInfo(name), page, zipfile.ZIP_DEFLATED)


def _for_student(test: TestResult) -> TestResult | None:
    if "staff_notice" in test.extra_data and not test.max_score:
        return None  # it lists the ids of a whole group
    if test.visibility == "hidden":
        return replace(test, output="This course does not show what its hidden tests found.")
    return test


def _names_to_return(record: Record, rows: list[Row]) -> dict[str, dict[str, Row]]:
    """Both systems find the student by the numbers in a file's name.

    Moodle's are taken from its worksheet: a group's number in a download may be some student's too.
    """
    book = record.gradebook
    lines = book.lines if book and book.system == "moodle" else []
    participants = {line.student: line.id for line in lines}
    return {
        "canvas": {
            f"{work.returned_as}_feedback.html": row
            for row in rows
            if (work := row.outcome.submission) and work.returned_as
        },
        "moodle": {
            f"Participant_{number}_assignsubmission_file_/feedback.html": row
            for row in rows
            if (number := participants.get(row.student.key))
        },
    }
