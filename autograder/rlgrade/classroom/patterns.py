"""What a class got wrong together."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from rlgrade.classroom.record import OutFolder
from rlgrade.classroom.standings import Row
from rlgrade.judge.results import Results, TestResult


class Sighting(NamedTuple):
    """One student's function. The fewer `mistakes` it has, the better an example it makes."""

    mistakes: int
    row: int
    function: str


@dataclass
class Pattern:
    """`rows` holds positions in the standings."""

    id: str
    clearest: Sighting
    rows: list[int] = field(default_factory=list)
    functions: Counter[str] = field(default_factory=Counter)

    def add(self, sighting: Sighting) -> None:
        if sighting.row not in self.rows[-1:]:
            self.rows.append(sighting.row)
        self.functions[sighting.function] += 1
        self.clearest = min(self.clearest, sighting)


def failures_by_function(results: Results | None) -> dict[str, list[TestResult]]:
    found: dict[str, list[TestResult]] = {}
    for test in results.tests if results and results.verdict == "graded" else []:
        if test.status == "failed":
            found.setdefault(test.tags[0], []).append(test)
    return found


def results_for(row: Row, out: OutFolder) -> Results | None:
    submission = row.outcome.submission
    return out.result(submission) if submission and submission.parts else None


def patterns_in(rows: list[Row], out: OutFolder) -> tuple[list[Pattern], list[Pattern]]:
    """The diagnosed mistakes, and the undiagnosed behaviours, each with the commonest first."""
    mistakes: dict[str, Pattern] = {}
    behaviours: dict[tuple[str, str], Pattern] = {}
    for position, row in enumerate(rows):
        for function, tests in failures_by_function(results_for(row, out)).items():
            ids = dict.fromkeys(each for test in tests for each in test.extra_data["mistakes"])
            seen = Sighting(len(ids), position, function)
            for each in ids:
                mistakes.setdefault(each, Pattern(each, seen)).add(seen)
            behaviour = next(filter(None, (t.extra_data.get("behaviour") for t in tests)), None)
            if behaviour and not ids:
                behaviours.setdefault((function, behaviour), Pattern(behaviour, seen)).add(seen)

    def rank(pattern: Pattern) -> tuple[int, str, str]:
        return -len(pattern.rows), pattern.clearest.function, pattern.id

    return sorted(mistakes.values(), key=rank), sorted(behaviours.values(), key=rank)
