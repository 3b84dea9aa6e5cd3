"""The assignment: a list of exercises with their points."""

from __future__ import annotations

import graphlib
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from pathlib import Path

from rlgrade.exercise.base import BaseExercise
from rlgrade.exercise.costs import Costs
from rlgrade.exercise.parts import Mistake
from rlgrade.exercise.sections import MASTER, Section, text_of
from rlgrade.faults import SetupError
from rlgrade.settings import Settings


@dataclass(eq=False)
class Assignment:
    """What is graded and built. It comes from a TA's folder, or from a homework file."""

    name: str
    # The TA's folder, with the one master of all its exercises. A homework file has none.
    folder: Path | None
    exercises: Sequence[BaseExercise]
    # They apply to all its exercises, and each must show in one.
    mistakes: Sequence[Mistake] = ()
    _: KW_ONLY
    # The other fields are for a homework file. These are the sections of its text.
    text: Sequence[Section] = ()
    # By exercise, further mistakes to try, which need not show.
    catalogues: Mapping[str, Sequence[Mistake]] = field(default_factory=dict)
    # What holds unless a command is given other settings.
    settings: Settings = field(default_factory=Settings)
    # The TA's files and folders that it is made of, first the one that names it.
    own_paths: Sequence[Path] = ()

    def __post_init__(self) -> None:
        if self.folder:
            self.own_paths = [Path(self.folder).resolve()]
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

    @property
    def companions(self) -> list[str]:
        """The names that are there only because an exercise needs them."""
        return [each.name for exercise in self.exercises for each in exercise.companions]

    @property
    def adapters(self) -> dict[str, str]:
        """For each of a course's own functions, the text of its adapters.py, or "" for none."""
        return {each.name: each.adapters for each in self.exercises if each.adapters is not None}

    @property
    def marked_by_hand(self) -> list[str]:
        return [each.name for each in self.exercises if each.is_marked_by_hand]

    @cached_property
    def sections(self) -> Sequence[Section]:
        """The sections of its text. A folder without its master can be graded, but not built."""
        if not self.folder:
            return self.text
        master = self.own_paths[0] / MASTER
        return [Section(master, text_of(master) if master.exists() else "", self.names)]

    def mistakes_of(self, exercise: BaseExercise) -> list[Mistake]:
        """The mistakes that may show in an exercise. Running its model tells which of them do."""
        own = [*exercise.mistakes, *self.mistakes]
        ids = {each.id for each in own}
        others = [
            *self.catalogues.get(exercise.name, ()),
            *exercise.general_mistakes(self.exercises),
        ]
        every = own + [each for each in others if each.id not in ids]
        return [each for each in every if each.id not in exercise.waived]

    @property
    def _mistakes_by_id(self) -> dict[str, Mistake]:
        """Every mistake. Of two with one id, a TA's own wins over the catalogue's."""
        every = [each for exercise in self.exercises for each in self.mistakes_of(exercise)]
        own = [each for exercise in self.exercises for each in exercise.mistakes]
        return {each.id: each for each in [*every, *own]}

    @property
    def says(self) -> dict[str, str]:
        """What each mistake's id means."""
        return {name: each.says for name, each in self._mistakes_by_id.items()}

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

    def autograded_points(self, settings: Settings) -> dict[str, float]:
        """Each exercise's points, with 0 where a person gives them."""
        return self.points(settings) | dict.fromkeys(self.marked_by_hand, 0.0)

    def costs(self, settings: Settings) -> Costs:
        originals = {each.name: each.original_name for each in self.exercises}
        return Costs(self._mistakes_by_id.values(), settings.costs, originals)

    def points(self, settings: Settings) -> dict[str, float]:
        """Each exercise's points. Raises SetupError if the settings name what is not here."""
        if settings.costs:
            self.costs(settings)
        for setting, names in (("points", settings.points), ("bonus", settings.bonus)):
            if unknown := sorted(set(names) - set(self.names)):
                raise SetupError(
                    f"{setting}: {self.name} has no {unknown[0]}. It has {', '.join(self.names)}."
                )
        points = {each.name: each.points for each in self.exercises} | dict(settings.points)
        for name in self.companions:
            if points[name]:
                raise SetupError(f"points: {name} is not a question, and cannot have points.")
        return points
