"""Marking typed answers: a visible entry on each one's form, and a hidden one with its points."""

from __future__ import annotations

import time
from collections.abc import Mapping, Sequence

from rlgrade.exercise.assignment import Entry, Marks
from rlgrade.exercise.parts import Mistake
from rlgrade.questions.feedback import Judgement, judge_concept, judge_trace
from rlgrade.interfaces.typed import Concept, Question
from rlgrade_kit._runtime.running.runner import Runner
from rlgrade_kit._runtime.typed.forms import Form, Reading, fetch
from rlgrade_kit._runtime.typed.identity import ID, normalised

_FORM_ONLY = "Until grades are published, you are told only whether each answer can be read."
_NO_ID = (
    f"Without {ID} there are no numbers for the hand traces, so they earn nothing. "
    "The concept questions still count."
)


class WorksheetMarker:
    def __init__(
        self,
        questions: Sequence[Question],
        points: Mapping[str, float],
        mistakes: Sequence[Mistake],
    ) -> None:
        self._questions = questions
        self._points = points
        self._mistakes = mistakes

    def prepare(self) -> None:
        """The numbers depend on the id, so nothing can be made ahead."""

    def nothing(self, reason: str) -> Marks:
        entries = [_form_entry(ID, reason, False)]
        for name in (question.name for question in self._questions):
            entries += [
                _form_entry(name, reason, False),
                Entry(name, "answer", 0, self._points[name], reason, False, False),
            ]
        return Marks(entries)

    def mark(self, runner: Runner, deadline: float, submitters: Sequence[str] = ()) -> Marks:
        forms = {ID: Form("id"), **{each.name: each.form for each in self._questions}}
        readings = {}
        for done, (name, form) in enumerate(forms.items()):
            # Each has a share of the time that is left, so none can starve the rest.
            now = time.monotonic()
            runner.until = now + (deadline - now) / (len(forms) - done)
            readings[name] = fetch(runner, name, form)
        identity = _id_entry(readings[ID], submitters)
        entries = [identity]
        for question in self._questions:
            entries += self._entries(question, readings[question.name], readings[ID])
        return Marks(entries, [_FORM_ONLY] if identity.passed else [identity.text, _FORM_ONLY])

    def _entries(self, question: Question, reading: Reading, student: Reading) -> list[Entry]:
        if isinstance(question, Concept):
            judged = judge_concept(question, reading)
        elif student.problem:
            judged = Judgement(False, _NO_ID)
        else:
            judged = judge_trace(question, question.draw(student.value), reading, self._mistakes)
        name, points = question.name, self._points[question.name]
        passed, text, mistakes, behaviour = judged
        score, extra = points if passed else 0.0, {"behaviour": behaviour} if behaviour else {}
        return [
            _form_entry(name, reading.problem or f"Reads as {question.form}.", not reading.problem),
            Entry(name, "answer", score, points, text, False, passed, mistakes, extra),
        ]


def _form_entry(name: str, text: str, passed: bool) -> Entry:
    return Entry(name, "form", 0, 0, text, True, passed)


def _id_entry(student: Reading, submitters: Sequence[str]) -> Entry:
    if student.problem:
        return _form_entry(ID, f"{ID}: {student.problem}\n{_NO_ID}", False)
    known = [each for each in submitters if each.strip()]
    extra = {"student_id": student.value}
    if student.value in map(normalised, known) or not _can_be_checked(student.value, known):
        text = f'Your numbers are those of "{student.value}".'
        return Entry(ID, "form", 0, 0, text, True, True, extra=extra)
    notice = f'The id "{student.value}" is not a submitter\'s id or email ({", ".join(known)}).'
    text = (
        f"{notice} The hand traces are marked on its numbers and the score stands, but the course "
        f"staff are told. If it is a slip, correct {ID} and redo them with your own numbers."
    )
    return Entry(ID, "form", 0, 0, text, True, False, extra={**extra, "staff_notice": notice})


def _can_be_checked(student_id: str, known: Sequence[str]) -> bool:
    """Rosters often lack ids. With fewer ids than emails, an unknown id may be a submitter's."""
    alike = sum(("@" in each) == ("@" in student_id) for each in known)
    return 0 < alike >= len(known) - alike
