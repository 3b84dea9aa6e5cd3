"""What the grader made of each submission, and which of a student's submissions counts."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass, field
from datetime import datetime, timezone
from typing import Literal

from rlgrade.classroom.cells import shown
from rlgrade.classroom.lateness import time_of
from rlgrade.classroom.record import OutFolder
from rlgrade.classroom.roster import Submission
from rlgrade.judge.results import fault_results

Status = Literal["graded", "refused", "fault", "missing", "no submission"]
_LONG_AGO = datetime.min.replace(tzinfo=timezone.utc)


@dataclass
class Outcome:
    """A result without its feedback, so that a whole class's fit in little memory."""

    submission: Submission | None
    status: Status
    # Before any penalty or adjustment.
    score: float | None = None
    # These four are by exercise.
    points: dict[str, float] = field(default_factory=dict)
    named: dict[str, list[str]] = field(default_factory=dict)
    behaviours: dict[str, str] = field(default_factory=dict)
    obstacles: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    student_id: str = ""

    @property
    def mistakes(self) -> list[str]:
        return list(dict.fromkeys(each for ids in self.named.values() for each in ids))

    @property
    def work(self) -> str:
        return self.submission.work if self.submission else ""

    def group(self, exercise: str) -> str:
        """The id of its wrong answer there, if no known mistake explains that."""
        if self.named.get(exercise) or exercise not in self.behaviours:
            return ""
        return f"{exercise}-{hashlib.sha256(self.behaviours[exercise].encode()).hexdigest()[:8]}"

    def answer(self, question: str) -> str:
        """The digest of a written answer. In a refused upload, it may be anywhere."""
        return self.behaviours.get(question, self.work[:12] * (self.status == "refused"))


def outcome_of(submission: Submission, out: OutFolder) -> Outcome:
    notes = list(submission.notes)
    if not submission.parts:
        return Outcome(submission, "missing", notes=notes)
    if submission.is_only_in_export:
        notes.append("An earlier run's result stands: the folder has no copy of this work.")
    results = out.result(submission) or fault_results("Its file in results/ is gone or damaged.")
    if results.verdict == "fault":
        reason = results.extra_data["reason"].strip().splitlines()[-1:]
        return Outcome(submission, "fault", notes=[*notes, " ".join(["Grader fault:", *reason])])
    outcome = Outcome(submission, results.verdict, results.score, notes=notes)
    outcome.warnings = results.extra_data.get("warnings", [])
    outcome.obstacles = results.extra_data.get("obstacles", {})
    if results.verdict == "refused":
        notes.append(results.output)
    for test in results.tests:
        name, data = test.tags[0], test.extra_data
        outcome.points[name] = round(outcome.points.get(name, 0) + test.score, 6)
        outcome.named[name] = list(dict.fromkeys([*outcome.named.get(name, []), *data["mistakes"]]))
        if "behaviour" in data:
            outcome.behaviours.setdefault(name, data["behaviour"])
        outcome.student_id = data.get("student_id", outcome.student_id)
        if (notice := data.get("staff_notice")) and notice not in notes:
            notes.append(notice)
    return outcome


def counting(outcomes: list[Outcome], due: datetime | None) -> tuple[Outcome, list[str]]:
    """The one that counts, with a note on the others.

    It is the latest, or without times the later export's; else the best. A fault might be that.
    Canvas gives no times, but its attachment ids show which uploads have been replaced.
    """
    if len(outcomes) < 2:
        return outcomes[0] if outcomes else Outcome(None, "no submission"), []

    are_dated = all(each.submission and time_of(each.submission, due) for each in outcomes)
    last_upload = max(each.submission.attachment for each in outcomes if each.submission)

    def rank(each: Outcome) -> tuple[bool, int, datetime, int, bool, float]:
        assert each.submission
        time, arrival = time_of(each.submission, due) or _LONG_AGO, each.submission.arrival
        score = -1 if each.score is None else each.score
        is_current = each.submission.attachment in (0, last_upload)
        return is_current, 0 if are_dated else arrival, time, arrival, each.status == "fault", score

    *others, chosen = sorted(outcomes, key=rank)
    deciding = zip(("latest", "later export's") * 2, rank(chosen), rank(others[-1]))
    rule = next((name for name, one, other in deciding if one != other), "best")
    listed = ", ".join(
        f"{each.submission.key} ({shown(each.score) or each.status})"
        for each in others
        if each.submission
    )
    return chosen, [
        f"Has {len(outcomes)} submissions, and the {rule} counts. Not counted: {listed}."
    ]
