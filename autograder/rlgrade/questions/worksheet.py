"""An assignment of answers to type."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from rlgrade.faults import SetupError
from rlgrade.grading.assignment import Gradable, Options
from rlgrade.grading.parts import Mistake
from rlgrade.grading.precompute import as_json
from rlgrade.questions.marker import WorksheetMarker
from rlgrade.questions.question import Question, Trace
from rlgrade_kit.checking.selfcheck import FORM_FILE
from rlgrade_kit.worksheet.forms import Form
from rlgrade_kit.worksheet.identity import ID


@dataclass(eq=False)
class Worksheet(Gradable):
    name: str
    folder: Path
    questions: Sequence[Question]
    mistakes: Sequence[Mistake] = ()

    @property
    def traces(self) -> list[Trace]:
        return [each for each in self.questions if isinstance(each, Trace)]

    @property
    def default_points(self) -> dict[str, float]:
        return {ID: 0, **{each.name: each.points for each in self.questions}}

    @property
    def says(self) -> dict[str, str]:
        return {mistake.id: mistake.says for mistake in self.mistakes}

    def points(self, options: Options) -> dict[str, float]:
        if options.points.get(ID):
            raise SetupError(f"points: {ID} is not a question, and cannot have points.")
        return super().points(options)

    def check_files(self, name: str) -> dict[str, bytes]:
        forms = {ID: Form("id"), **{each.name: each.form for each in self.questions}}
        return {FORM_FILE.format(name): as_json(list(forms[name]))}

    def marker(self, options: Options) -> WorksheetMarker:
        return WorksheetMarker(self.questions, self.points(options), self.mistakes)
