"""What the grader made of each submission, and which of a student's submissions counts."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass, field
from datetime import datetime, timezone
from typing import Literal, NamedTuple

from rlgrade.classroom.cells import shown
from rlgrade.classroom.roster.students import ClassSubmission
from rlgrade.classroom.scores.lateness import time_of
from rlgrade.classroom.store.folder import OutFolder
from rlgrade.classroom.store.record import Record
from rlgrade.judge.results import Results, fault_results
from rlgrade_core.typed.identity import ID

Status = Literal["graded", "refused", "fault", "missing", "no submission"]
_LONG_AGO = datetime.min.replace(tzinfo=timezone.utc)


@dataclass
class SubmissionOutcome:
    """A result without its feedback, so that a whole class's fit in little memory."""

    submission: ClassSubmission | None
    status: Status
    # Before any penalty or adjustment.
    score: float | None = None
    # These four are by exercise.
    points: dict[str, float] = field(default_factory=dict)
    named: dict[str, list[str]] = field(default_factory=dict)
    behaviours: dict[str, str] = field(default_factory=dict)
    obstacles: dict[str, str] = field(default_factory=dict)
    # By function that loses points without a whole account: the id of the group that fails alike.
    unexplained: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    student_id: str = ""
    # The version of the software, in words.
    graded_by: str = ""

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
        return _group_id(exercise, self.behaviours[exercise])

    def answer(self, question: str) -> str:
        """The digest of a written answer. In a refused upload, it may be anywhere."""
        return self.behaviours.get(question, self.work[:12] if self.status == "refused" else "")


def outcome_of(submission: ClassSubmission, record: Record, out: OutFolder) -> SubmissionOutcome:
    """Sums up a submission's stored result."""
    notes = list(submission.notes)
    if not submission.parts:
        return SubmissionOutcome(submission, "missing", notes=notes)
    if submission.is_only_in_export:
        notes.append("An earlier run's result stands: the folder has no copy of this work.")
    results = out.result(submission) or fault_results("Its file in results/ is gone or damaged.")
    if results.verdict == "fault":
        reason = results.extra_data["reason"].strip().splitlines()[-1:]
        return SubmissionOutcome(
            submission, "fault", notes=[*notes, " ".join(["Grader fault:", *reason])]
        )
    outcome = SubmissionOutcome(submission, results.verdict, results.score, notes=notes)
    if stamp := record.stamp_of(submission, results):
        outcome.graded_by = stamp["graded_by"]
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
        if name == ID and results.verdict == "graded" and not outcome.student_id:
            notes.append(f"Their {ID} is missing or cannot be read, so no hand trace has points.")
        if (notice := data.get("staff_notice")) and notice not in notes:
            notes.append(notice)
    for name in (name for name in record.functions if _is_unexplained(name, results)):
        # Code that gave no answers to compare, as with a syntax error, is a group of its own.
        outcome.unexplained[name] = _group_id(name, outcome.behaviours.get(name, submission.work))
    return outcome


def _group_id(exercise: str, behaviour: str) -> str:
    return f"{exercise}-{hashlib.sha256(behaviour.encode()).hexdigest()[:8]}"


def _is_unexplained(function: str, results: Results) -> bool:
    """Whether a function was written, and loses points for which it has no whole account."""
    obstacle = results.extra_data.get("obstacles", {}).get(function)
    if results.verdict != "graded" or obstacle == "not written":
        return False
    tests = [test for test in results.tests if test.tags[0] == function]
    if any(test.extra_data.get("is_whole") for test in tests):
        return False
    # A result from before accounts has no clues, and a named mistake was its whole explanation.
    if any(test.extra_data["mistakes"] and "clues" not in test.extra_data for test in tests):
        return False
    return any(test.score < test.max_score for test in tests)


class Counted(NamedTuple):
    """The submission that counts, with notes on the others for staff and one for the student."""

    outcome: SubmissionOutcome
    notes: list[str]
    passed_over: str = ""


def counting(outcomes: list[SubmissionOutcome], record: Record) -> Counted:
    """Chooses which of a student's submissions counts: the latest that can be graded.

    One on which the grader failed is taken for gradable, since it might be.
    """
    if len(outcomes) < 2:
        return Counted(outcomes[0] if outcomes else SubmissionOutcome(None, "no submission"), [])
    ranked, rule = _ranked(outcomes, record.due)
    chosen, passed_over = ranked[-1], ""
    gradable = [each for each in outcomes if each.status in ("graded", "fault")]
    said = f"Has {len(outcomes)} submissions, and the {rule} counts."
    if chosen.status == "refused" and gradable and record.prefers_gradable_work:
        chosen = _ranked(gradable, record.due)[0][-1]
        said = (
            f"Has {len(outcomes)} submissions. The last has nothing that can be graded, so the "
            "latest that has counts, with its own time."
        )
        passed_over = "Your last upload has nothing that can be graded, so an earlier one counts."
    if first := _first_with_same_code(chosen, ranked, record):
        if first.work != chosen.work and not all(map(chosen.answer, record.written_questions)):
            said += (
                " An earlier upload has the same code, but a missing written answer may be in a "
                "later document. If it is not, give an extension with rlgrade override --due."
            )
        else:
            chosen = first
            said = (
                f"Has {len(outcomes)} submissions. The latest code and answers are those of an "
                "earlier upload, so that one counts, with its own time."
            )
            passed_over = (
                "Your latest code and answers are those of an earlier upload, so that one counts, "
                "with its own time."
            )
    listed = ", ".join(
        f"{each.submission.key} ({shown(each.score) or each.status})"
        for each in ranked
        if each.submission and each is not chosen
    )
    return Counted(chosen, [f"{said} Not counted: {listed}."], passed_over)


def _first_with_same_code(
    latest: SubmissionOutcome, ranked: list[SubmissionOutcome], record: Record
) -> SubmissionOutcome | None:
    """The first earlier upload that differs only in documents and pictures, if time matters."""
    new = latest.submission
    if not (record.settings.late_penalty and latest.status == "graded" and new and new.code):
        return None
    for each in ranked:
        old = each.submission
        assert old
        then, now = time_of(old, record.due), time_of(new, record.due)
        is_same = (old.code, each.points) == (new.code, latest.points)
        has_same_authors = {x.key for x in old.authors} == {x.key for x in new.authors}
        if is_same and has_same_authors and then and now and then < now:
            return each
    return None


def _ranked(
    outcomes: list[SubmissionOutcome], due: datetime | None
) -> tuple[list[SubmissionOutcome], str]:
    """The outcomes with the latest last, and in a word or two why that one is last.

    Without times the later export's is the latest, and within one export the best. Where a
    platform numbers its attachments, those show which uploads have been replaced.
    """
    are_dated = all(each.submission and time_of(each.submission, due) for each in outcomes)
    last_upload = max(each.submission.attachment for each in outcomes if each.submission)

    def rank(each: SubmissionOutcome) -> tuple[bool, int, datetime, int, bool, float]:
        assert each.submission
        time, arrival = time_of(each.submission, due) or _LONG_AGO, each.submission.arrival
        score = -1 if each.score is None else each.score
        is_current = each.submission.attachment in (0, last_upload)
        return is_current, 0 if are_dated else arrival, time, arrival, each.status == "fault", score

    ranked = sorted(outcomes, key=rank)
    runner_up = ranked[max(len(ranked) - 2, 0)]
    deciding = zip(("latest", "later export's") * 2, rank(ranked[-1]), rank(runner_up))
    return ranked, next((name for name, one, other in deciding if one != other), "best")
