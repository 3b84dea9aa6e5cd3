"""An assignment of answers to type."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from rlgrade.faults import SetupError
from rlgrade.exercise.assignment import Gradable, Options
from rlgrade.exercise.parts import Mistake
from rlgrade.diagnosis.precompute import as_json
from rlgrade.questions.marker import WorksheetMarker
from rlgrade.interfaces.typed import Question, Trace
from rlgrade_kit._runtime.selfcheck.function import FORM_FILE
from rlgrade_kit._runtime.typed.forms import Form
from rlgrade_kit._runtime.typed.identity import ID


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
