"""The scores that a run has moved since they were last written out."""

from __future__ import annotations

from rlgrade.classroom.cells import shown
from rlgrade.classroom.scores.row import Row
from rlgrade.classroom.store.record import Published


def published_scores(rows: list[Row]) -> dict[str, Published]:
    """The scores to keep for the next run's comparison, by student."""
    return {
        row.student.key: Published(row.student.name, row.score, row.graded_score) for row in rows
    }


def moves_between(before: dict[str, Published], now: dict[str, Published]) -> list[str]:
    """A line for each student whose score has changed. A newcomer's has not."""
    lines = []
    for key, old in before.items():
        new = now.get(key, Published(old.name, None, None))
        who = key if new.name == key else f"{new.name} ({key})"
        if shown(old.score) != shown(new.score):
            lines.append(f"{who}: {_from_to(old.score, new.score)}")
        elif shown(old.graded_score) != shown(new.graded_score):
            stays = "still pending" if new.score is None else f"the score stays {shown(new.score)}"
            change = _from_to(old.graded_score, new.graded_score)
            lines.append(f"{who}: the grader's points {change}; {stays}")
    return lines


def _from_to(old: float | None, new: float | None) -> str:
    return f"from {shown(old) or 'no score'} to {shown(new) or 'no score'}"
