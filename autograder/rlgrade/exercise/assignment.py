"""The assignment: a list of exercises with their points."""

from __future__ import annotations

import graphlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from rlgrade.exercise.base import Exercise
from rlgrade.exercise.parts import Mistake
from rlgrade.faults import SetupError
from rlgrade.settings import Settings


@dataclass(eq=False)
class Assignment:
    """What is graded and built. `folder` holds its master; `mistakes` apply to all exercises."""

    name: str
    folder: Path
    exercises: Sequence[Exercise]
    mistakes: Sequence[Mistake] = ()

    def __post_init__(self) -> None:
        listed = list(self.exercises)
        for position, exercise in reversed(list(enumerate(self.exercises))):
            for companion in exercise.companions:
                listed = [each for each in listed if each.name != companion.name]
                listed.insert(min(position, listed.index(exercise)), companion)
        self.exercises = listed
        for exercise in listed:
            if self.names.count(exercise.name) > 1:
                raise SetupError(f"{self.name} has two exercises called {exercise.name}.")
            if missing := set(exercise.builds_on) - set(self.names):
                raise SetupError(f"{exercise.name} builds on {min(missing)}, which is not there.")

    @property
    def names(self) -> list[str]:
        """What a submission is to define."""
        return [exercise.name for exercise in self.exercises]

    def mistakes_of(self, exercise: Exercise) -> list[Mistake]:
        """Those that may show in it. Which do is found by running its model."""
        return [*exercise.mistakes, *self.mistakes]

    @property
    def says(self) -> dict[str, str]:
        """What each mistake's id means."""
        return {each.id: each.says for e in self.exercises for each in self.mistakes_of(e)}

    @cached_property
    def prerequisites(self) -> dict[str, list[str]]:
        """For each name, all that it builds on, directly or not."""
        direct = {exercise.name: exercise.builds_on for exercise in self.exercises}
        found: dict[str, list[str]] = {}
        try:
            for name in graphlib.TopologicalSorter(direct).static_order():
                chains = [[*found[each], each] for each in direct[name]]
                found[name] = list(dict.fromkeys(each for chain in chains for each in chain))
        except graphlib.CycleError as error:
            raise SetupError(f"{error.args[1][0]} builds on itself.") from None
        return {name: found[name] for name in self.names}

    def points(self, settings: Settings) -> dict[str, float]:
        """By name, in order."""
        for setting, names in (("points", settings.points), ("bonus", settings.bonus)):
            if unknown := sorted(set(names) - set(self.names)):
                raise SetupError(
                    f"{setting}: {self.name} has no {unknown[0]}. It has {', '.join(self.names)}."
                )
        points = {each.name: each.points for each in self.exercises} | dict(settings.points)
        for name in (each.name for e in self.exercises for each in e.companions):
            if points[name]:
                raise SetupError(f"points: {name} is not a question, and cannot have points.")
        return points
