"""An assignment of functions to write."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from rlgrade.faults import SetupError
from rlgrade.exercise.assignment import Gradable, Options
from rlgrade.exercise.groups import Exercise
from rlgrade.grading.marker import FunctionMarker
from rlgrade.exercise.parts import Mistake
from rlgrade.diagnosis.precompute import check_files
from rlgrade.exercise.suite import Suite


@dataclass(eq=False)
class Assignment(Gradable):
    name: str
    folder: Path
    exercises: Sequence[Exercise]
    mistakes: Sequence[Mistake] = ()

    def __post_init__(self) -> None:
        earlier: set[str] = set()
        for exercise in self.exercises:
            if exercise.name in earlier:
                raise SetupError(f"{self.name} has two exercises called {exercise.name}.")
            if missing := set(exercise.builds_on) - earlier:
                raise SetupError(
                    f"{exercise.name} builds on {min(missing)}, which must come first."
                )
            if not exercise.groups:
                raise SetupError(f"{exercise.name} has no group of cases.")
            earlier.add(exercise.name)

    @property
    def default_points(self) -> dict[str, float]:
        return {exercise.name: exercise.points for exercise in self.exercises}

    @property
    def says(self) -> dict[str, str]:
        return {mistake.id: mistake.says for mistake in self.mistakes}

    @property
    def prerequisites(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for exercise in self.exercises:
            chains = [[*found[name], name] for name in exercise.builds_on]
            found[exercise.name] = list(dict.fromkeys(name for chain in chains for name in chain))
        return found

    def suites(self, seed: int) -> list[Suite]:
        return [Suite(each, self.mistakes, f"{self.name}/{seed}") for each in self.exercises]

    def check_files(self, name: str) -> dict[str, bytes]:
        return check_files(self.suites(0)[self.names.index(name)])

    def marker(self, options: Options) -> FunctionMarker:
        return FunctionMarker(
            self.suites(options.seed), self.points(options), self.prerequisites, options.visibility
        )
