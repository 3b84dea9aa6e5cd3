"""The interface of a written answer. The grader only finds it; a person marks it."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from rlgrade.exercise.base import Assessed, BaseExercise, Entry, ExerciseResult, Sitting
from rlgrade.exercise.costs import Costs
from rlgrade.exercise.parts import Mistake
from rlgrade.faults import SetupError
from rlgrade.files import as_json


@dataclass(eq=False)
class Written(BaseExercise):
    """A question to answer in words and plots. Its points are outside the autograder's total.

    `rubric` says what each item earns, as in `{"Names the Markov property": 10, "Too long": -2}`.
    """

    name: str
    points: float
    rubric: Mapping[str, float] = field(default_factory=dict)

    is_quoted = is_marked_by_hand = True
    instructions = """\
- Write each written answer where its question says. In the notebook, paste plots into that cell, or
  draw plots and print tables in the code cell below it. Course staff mark these; the checks only
  say if one is missing."""

    def __post_init__(self) -> None:
        # A homework may list this question with other points, to which the items are then scaled.
        self._rubric_points = self.points
        if not isinstance(self.rubric, Mapping):
            raise SetupError(f"The rubric of {self.name} must be a table of items and points.")
        wordings = set()
        for item, value in self.rubric.items():
            where = f"In the rubric of {self.name}, {item!r}"
            if not isinstance(item, str) or not item.strip():
                raise SetupError(f"{where} must be an item's wording.")
            if type(value) not in (int, float) or not math.isfinite(value):
                raise SetupError(f'{where} needs a number, as in "Names the Markov property" = 10.')
            if self.points and abs(value) > self.points:
                raise SetupError(f"{where} is worth more than the question's {self.points:g}.")
            if (wording := " ".join(item.lower().split())) in wordings:
                raise SetupError(f"{where} is there twice.")
            wordings.add(wording)

    def rubric_out_of(self, points: float) -> dict[str, float]:
        """The rubric's items, each on one line, for a question that is worth these points."""
        scale = points / self._rubric_points if self._rubric_points else 1.0
        return {" ".join(item.split()): value * scale for item, value in self.rubric.items()}

    def marker(self, seed: str, mistakes: Sequence[Mistake]) -> Callable[[], ExerciseResult]:
        return partial(WrittenResult, self.name)

    def priced(self, found: Assessed, points: float, costs: Costs) -> list[Entry]:
        title = f"written answer ({points:g} points, marked by hand)"
        return [replace(entry, title=title) for entry in found.entries]

    def check_files(self, mistakes: Sequence[Mistake]) -> dict[str, bytes]:
        return {f"{self.name}.json": as_json({"check": "written"})}


class WrittenResult(ExerciseResult):
    """One visible entry without points, which shows the answer to its author and its marker."""

    def __init__(self, name: str) -> None:
        self._name = name

    def refuse(self, reason: str) -> None:
        self._entry = Entry(title="written answer", passed=False, text=reason, is_public=True)

    def run_public(self, sitting: Sitting) -> None:
        # Most assignments have no written question, and need not wait for this import.
        from rlgrade_core.written.answer import read_answer

        answer = read_answer(sitting.upload, self._name)
        found = f"Found {answer.summary}." if answer else "No answer was found."
        self._entry = Entry(
            title="written answer",
            passed=bool(answer),
            text="\n".join([found, *answer.problems, "", answer.text_and_output]).strip(),
            is_public=True,
            behaviour=answer.digest if answer else "",
        )

    def assessed(self) -> Assessed:
        return Assessed([self._entry], "" if self._entry.passed else "not written")
