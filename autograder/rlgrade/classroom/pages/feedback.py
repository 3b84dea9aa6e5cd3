"""feedback/: a page for each student, and the zips in which platforms take them back."""

from __future__ import annotations

import zipfile
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from rlgrade.classroom.pages.rendering import results_for, write_page
from rlgrade.classroom.roster.students import file_stem
from rlgrade.classroom.scores.lateness import in_words, time_of
from rlgrade.classroom.scores.returning import returns_of
from rlgrade.classroom.scores.row import Row
from rlgrade.classroom.scores.standings import Standings
from rlgrade.classroom.store.extracts import Extract, stored_extract
from rlgrade.classroom.store.folder import OutFolder
from rlgrade.classroom.store.record import Record
from rlgrade.judge.results import TestResult


def page_of(row: Row) -> str:
    """The path of a student's page in the out folder. Empty until their score is final."""
    return "" if row.score is None else f"feedback/{file_stem(row.student.key)}.html"


def write_feedback(standings: Standings, out: OutFolder, folder: Path) -> None:
    record = standings.record
    for row in filter(page_of, standings.rows):
        _write("feedback", row, record, out, folder / page_of(row))
    for returns in returns_of(record, standings.rows):
        if not (returns.own or returns.shared):
            continue
        with zipfile.ZipFile(folder / f"{returns.system}-feedback.zip", "w") as archive:
            for name, row in (returns.own | returns.shared).items():
                if name in returns.own:
                    page = folder / page_of(row)
                else:
                    page = out.scratch / "group.html"
                    _write("group_feedback", row, record, out, page)
                archive.writestr(zipfile.ZipInfo(name), page.read_bytes(), zipfile.ZIP_DEFLATED)


def _write(template: str, row: Row, record: Record, out: OutFolder, path: Path) -> None:
    results = results_for(row, out) if row.outcome.score is not None else None
    extract = stored_extract(row.outcome.submission, out) if row.marks else None
    # The page is given neither the record nor the row's notes: it cannot show what they hold.
    write_page(
        template,
        path,
        title=record.title,
        total=record.total,
        worth=record.points,
        bonus=record.settings.bonus,
        questions={name: each.text for name, each in record.questions.items()},
        row=replace(row, notes=[]),
        lost=_lost(row, record),
        on_clock=lambda time: _on_clock(time, record),
        handed_in=row.outcome.submission and time_of(row.outcome.submission, record.due),
        results=results,
        tests=[*filter(None, map(_for_student, results.tests if results else []))],
        answers=(extract or Extract()).answers,
    )


def _lost(row: Row, record: Record) -> dict[str, float]:
    """What each exercise cost, the largest loss first. A bonus that was not earned is no loss."""
    costs = {name: round(record.points.get(name, 0) - x, 2) for name, x in row.points.items()}
    names = [name for name in costs if costs[name] > 0 and name not in record.settings.bonus]
    return {name: costs[name] for name in sorted(names, key=lambda name: -costs[name])}


def _on_clock(time: datetime, record: Record) -> str:
    """A time as the class's clocks show it, with the name of their zone."""
    text = in_words(time.astimezone(record.zone or time.tzinfo))
    return f"{text} ({record.timezone})" if record.timezone else text


def _for_student(test: TestResult) -> TestResult | None:
    """An entry as its student may see it, or None if it is for staff alone."""
    if "staff_notice" in test.extra_data and not test.max_score:
        return None  # it lists the ids of a whole group
    if test.visibility == "hidden":
        return replace(test, output="This course does not show what its hidden tests found.")
    return test
