"""The interface of a typed answer: a variable, whose form is told at once, and its value later."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from rlgrade.exercise.base import Assessed, BaseExercise, Entry, ExerciseResult, Sitting
from rlgrade.exercise.parts import Mistake
from rlgrade.faults import SetupError
from rlgrade.files import as_json
from rlgrade_core.typed.forms import BLANK, Form, Typed, fetch, read
from rlgrade_core.typed.identity import ID, normalised
from rlgrade_core.typed.items import listed
from rlgrade_core.values.plain import plain

NO_ID = (
    f"Without {ID} there are no numbers for the hand traces, so they earn nothing. "
    "The concept questions still count."
)
FORM_ONLY = "Until grades are published, you are told only whether each answer can be read."


def tolerance(decimals: int) -> float:
    """How far a typed number may be off: half a unit in the last place, and room for float32."""
    return 0.5 * 10.0**-decimals + 2e-6


def are_close(typed: Sequence[float], exact: Sequence[float], decimals: int) -> bool:
    limit = tolerance(decimals)
    return len(typed) == len(exact) and all(abs(a - b) <= limit for a, b in zip(typed, exact))


def comparison(right: Sequence[Any], typed: Typed) -> str:
    """Two lines, with the typed answer above the right one."""
    yours = "no answer that can be read" if typed.problem else listed(typed.value)
    return f"Yours:    {yours}\nExpected: {listed(right)}"


# Makes the hidden entry that says whether an answer is right.
Answered = partial(Entry, title="answer", is_public=False)


class Question(BaseExercise):
    """An answer to type, in a `form`."""

    form: Form

    instructions = """\
- To see your numbers for typed answers, run `python {name}.py`, or the notebook's cells.
- To check that your answers can be read, run `pytest` in this folder. In the notebook,
  `grader.check(...)` does the same for one answer.
- Neither these checks nor handing in will tell you whether a typed answer is right. You learn
  that, and why, when grades are published."""

    @abstractmethod
    def judge(self, typed: Typed, sitting: Sitting, mistakes: Sequence[Mistake]) -> Entry:
        """The hidden entry on whether the answer is right."""

    def marker(self, seed: str, mistakes: Sequence[Mistake]) -> Callable[[], ExerciseResult]:
        return partial(AnswerResult, self, mistakes)

    def check_files(self, mistakes: Sequence[Mistake]) -> dict[str, bytes]:
        describer = "rlgrade_kit.worksheet.display:numbers_as_text" if self.is_in_kit else None
        check = {"check": "answer", "form": self.form, "numbers": describer}
        return {f"{self.name}.json": as_json(check)}


class AnswerResult(ExerciseResult):
    """A visible entry on an answer's form, and a hidden one with its points."""

    def __init__(self, question: Question, mistakes: Sequence[Mistake]) -> None:
        self._question, self._mistakes = question, mistakes
        self.typed = Typed()

    def refuse(self, reason: str) -> None:
        self.typed, self._judged = Typed(problem=reason), Answered(passed=False, text=reason)

    def run_public(self, sitting: Sitting) -> None:
        self.typed = fetch(sitting.runner, self._question.name, self._question.form)
        self._judged = self._question.judge(self.typed, sitting, self._mistakes)

    @property
    def _obstacle(self) -> str:
        problem = self.typed.problem
        if problem == BLANK:
            return "not written"
        if self.typed.is_syntax_error:
            return "syntax error"
        return "cannot be read" if problem else ""

    def assessed(self) -> Assessed:
        text = self.typed.problem or f"Reads as {self._question.form}."
        form = Entry(title="form", passed=not self.typed.problem, text=text, is_public=True)
        return Assessed([form, self._judged], self._obstacle)

    @property
    def notes(self) -> list[str]:
        return [FORM_ONLY]


@dataclass(eq=False)
class Concept(Question):
    """A question with one answer for all. `right` is written as a student may type it."""

    name: str
    points: float
    form: Form
    right: Any
    # Shown once grades are published.
    explanation: str
    # For numbers: how many must be right.
    decimals: int = 2

    is_quoted = True

    def __post_init__(self) -> None:
        typed = read(self.form, plain(self.right))
        if typed.problem:
            raise SetupError(f"{self.name}: its right answer is not {self.form}. {typed.problem}")
        self.right = typed.value

    def judge(self, typed: Typed, sitting: Sitting, mistakes: Sequence[Mistake]) -> Entry:
        passed = typed.value == self.right
        if self.form.kind == "numbers" and not typed.problem:
            passed = are_close(typed.value, self.right, self.decimals)
        text = f"{'Right.' if passed else comparison(self.right, typed)}\n{self.explanation}"
        behaviour = "" if passed or typed.problem else listed(typed.value)
        return Answered(passed=passed, text=text, behaviour=behaviour)


class StudentId(Question):
    """The id that a student's numbers come from. It has one visible entry, and no points."""

    name, points, form = ID, 0, Form("id")

    def marker(self, seed: str, mistakes: Sequence[Mistake]) -> Callable[[], ExerciseResult]:
        return partial(_IdResult, self, mistakes)

    def judge(self, typed: Typed, sitting: Sitting, mistakes: Sequence[Mistake]) -> Entry:
        if typed.problem:
            return Answered(passed=False, text=f"{ID}: {typed.problem}\n{NO_ID}")
        given, known = typed.value, [each for each in sitting.submitters if each.strip()]
        # Rosters often lack ids. With fewer ids than emails, an unknown id may be a submitter's.
        alike = sum(("@" in each) == ("@" in given) for each in known)
        can_be_doubted = alike > 0 and alike >= len(known) - alike
        if given in map(normalised, known) or not can_be_doubted:
            return Answered(
                passed=True, text=f'Your numbers are those of "{given}".', student_id=given
            )
        notice = f'The id "{given}" is not a submitter\'s id or email ({", ".join(known)}).'
        text = (
            f"{notice} The hand traces are marked on its numbers and the score stands, but the "
            f"course staff are told. If it is a slip, correct {ID} and redo them with your own "
            "numbers."
        )
        return Answered(passed=False, text=text, student_id=given, staff_notice=notice)


class _IdResult(AnswerResult):
    def assessed(self) -> Assessed:
        return Assessed([replace(self._judged, title="form", is_public=True)], self._obstacle)

    @property
    def notes(self) -> list[str]:
        return [] if self._judged.passed else [self._judged.text]
