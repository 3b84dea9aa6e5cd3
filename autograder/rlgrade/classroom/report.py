"""report.html. It is written piece by piece, with one student's feedback in memory at a time."""

from __future__ import annotations

import statistics
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import jinja2

from rlgrade.classroom.cells import shown
from rlgrade.classroom.patterns import Pattern, failures_by_function, patterns_in, results_for
from rlgrade.classroom.record import OutFolder
from rlgrade.classroom.standings import Standings
from rlgrade.judge.results import printable

_BANDS = 10


class Band(NamedTuple):
    label: str
    students: int


class Function(NamedTuple):
    name: str
    worth: float
    mean: float
    full: int
    some: int
    none: int


def write_report(standings: Standings, out: OutFolder, path: Path) -> None:
    rows = standings.rows
    scores = [row.score for row in rows if row.score is not None]
    mistakes, behaviours = patterns_in(rows, out)

    def example(pattern: Pattern) -> str:
        _, row, function = pattern.clearest
        outputs = [t.output for t in failures_by_function(results_for(rows[row], out))[function]]
        # The feedback with the diagnosis opens with the function's name.
        return max(outputs, key=lambda each: (each.startswith(function), len(each)))

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("rlgrade.classroom", "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(number=shown, printable=printable)
    page = environment.get_template("report.html.j2").stream(
        record=standings.record,
        rows=rows,
        notices=standings.notices,
        scores=scores,
        mean=statistics.fmean(scores) if scores else None,
        median=statistics.median(scores) if scores else None,
        bands=_bands(scores, standings.record.total),
        functions=_functions(standings),
        mistakes=mistakes,
        behaviours=behaviours,
        changes=sorted(
            (i for i, row in enumerate(rows) if row.change), key=lambda i: rows[i].change
        ),
        example=example,
        results_for=lambda row: results_for(row, out),
        failures_by_function=failures_by_function,
    )
    page.dump(str(path), "utf-8")


def _bands(scores: list[float], total: float) -> list[Band]:
    """Tenths of the total, and full marks on their own."""
    counts = Counter(min(int(_BANDS * score / (total or 1) + 1e-9), _BANDS) for score in scores)
    labels = [f"{shown(total * band / _BANDS)}+" for band in range(_BANDS)] + [shown(total)]
    return [Band(label, counts[band]) for band, label in enumerate(labels)]


def _functions(standings: Standings) -> list[Function]:
    graded = [row.outcome for row in standings.rows if row.outcome.status == "graded"]
    functions = []
    for name, worth in standings.record.points.items():
        if not (graded and worth):
            continue
        points = [round(outcome.points.get(name, 0), 2) for outcome in graded]
        full = sum(each >= round(worth, 2) for each in points)
        none = points.count(0)
        mean = statistics.fmean(points)
        functions.append(Function(name, worth, mean, full, len(points) - full - none, none))
    return functions
