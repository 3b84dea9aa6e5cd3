"""report.html. It is written piece by piece, with one student's feedback in memory at a time."""

from __future__ import annotations

import statistics
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from rlgrade.classroom.cells import shown
from rlgrade.classroom.exports.platforms import title_of
from rlgrade.classroom.likeness.comparing import coverage_of
from rlgrade.classroom.likeness.sides import SideBySide
from rlgrade.classroom.pages.feedback import page_of
from rlgrade.classroom.pages.marking import links_to_answers
from rlgrade.classroom.pages.patterns import Pattern, Patterns
from rlgrade.classroom.pages.rendering import results_for, write_page
from rlgrade.classroom.scores.row import Row
from rlgrade.classroom.scores.standings import Standings, rows_by_submission
from rlgrade.classroom.store.folder import OutFolder
from rlgrade.judge.losses import losses_in

_BANDS = 10
_SIDE_BY_SIDE = 50


class Band(NamedTuple):
    """One bar of the histogram of scores."""

    label: str
    students: int


class Split(NamedTuple):
    """How many students have all, some or none of an exercise's points, or wait for a mark."""

    name: str
    worth: float
    mean: float | None
    full: int
    some: int
    none: int
    pending: int


def write_report(standings: Standings, out: OutFolder, path: Path) -> None:
    rows, record = standings.rows, standings.record
    scores = [row.score for row in rows if row.score is not None]

    def example(pattern: Pattern) -> str:
        _, row, exercise = pattern.clearest
        results = results_for(rows[row], out)
        losses = losses_in(results.tests if results else [], exercise)
        # The first two hold the account of the lost points, and the failing case.
        return "\n\n".join(each.text for each in losses[:2])

    write_page(
        "report",
        path,
        record=record,
        platform=title_of(record.roster),
        rows=rows,
        notices=standings.notices,
        statuses=Counter(row.status for row in rows if row.score is None),
        to_mark=links_to_answers(standings),
        feedback_of=page_of,
        graded=sum(row.outcome.status == "graded" for row in rows),
        refused=sum(row.outcome.status == "refused" for row in rows),
        scores=scores,
        mean=statistics.fmean(scores) if scores else None,
        median=statistics.median(scores) if scores else None,
        bands=_bands(scores, record.total),
        splits=_splits(standings),
        patterns=Patterns(rows, record),
        changes=sorted(
            (i for i, row in enumerate(rows) if row.change), key=lambda i: rows[i].change
        ),
        noted=_noted(rows),
        authors=rows_by_submission(rows),
        coverage=coverage_of(record),
        side_by_side=SideBySide(record, out).of,
        withheld={name for row in rows for name in row.pending if record.is_anonymous},
        most_side_by_side=_SIDE_BY_SIDE,
        example=example,
        results_for=lambda row: results_for(row, out),
    )


def _noted(rows: list[Row]) -> list[int]:
    """The positions of the rows to look at: ungraded work first, the merely late last."""

    def rank(position: int) -> tuple[bool, bool]:
        row = rows[position]
        return len(row.notes) == bool(row.late.days), row.outcome.status == "graded"

    noted = (i for i, x in enumerate(rows) if x.notes or x.reasons or x.outcome.status != "graded")
    return sorted(noted, key=rank)


def _bands(scores: list[float], total: float) -> list[Band]:
    """How many scores fall in each tenth of the total, with full marks on their own."""
    counts = Counter(min(int(_BANDS * score / (total or 1) + 1e-9), _BANDS) for score in scores)
    labels = [f"{shown(total * band / _BANDS)}+" for band in range(_BANDS)] + [shown(total)]
    return [Band(label, counts[band]) for band, label in enumerate(labels)]


def _splits(standings: Standings) -> list[Split]:
    """Each exercise's split, over all the students whose work was graded or refused."""
    everybody = [row.points for row in standings.rows if row.outcome.score is not None]
    splits = []
    for name, worth in standings.record.points.items():
        if not (everybody and worth):
            continue
        points = [round(each[name], 2) for each in everybody if name in each]
        full, none = sum(each >= round(worth, 2) for each in points), points.count(0)
        mean = statistics.fmean(points) if points else None
        some, pending = len(points) - full - none, len(everybody) - len(points)
        splits.append(Split(name, worth, mean, full, some, none, pending))
    return splits
