"""The assignment: a list of exercises with their points."""

from __future__ import annotations

import ast
import graphlib
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from pathlib import Path

from rlgrade.exercise.base import BaseExercise
from rlgrade.exercise.costs import Costs
from rlgrade.exercise.own_master import OwnMaster, is_in_our_format
from rlgrade.exercise.parts import Mistake
from rlgrade.exercise.sections import MASTER, Section, text_of
from rlgrade.faults import SetupError
from rlgrade.settings import Settings
from rlgrade_core import ADAPTERS

_NOTEBOOK_MASTER = "master.ipynb"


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
    # The course's own script or notebook in the folder, if it is not master.py or master.ipynb.
    master: str | None = None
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
            if _is_unfilled(exercise.name, exercise.adapters or ""):
                raise SetupError(
                    f"The adapter of {exercise.name} in {ADAPTERS} is still a stub. Replace its "
                    "`raise NotImplementedError` with code that calls `function` and returns the "
                    "bank's result. If the function can be called as it is, delete the adapter."
                )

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
        if self.own_master:
            return [self.own_master.section(self.names)]
        master = self.own_paths[0] / MASTER
        return [Section(master, text_of(master) if master.exists() else "", self.names)]

    @cached_property
    def own_master(self) -> OwnMaster | None:
        """Its master, if that is a course's own file, which the hand-out keeps as it is."""
        if not self.folder:
            return None
        folder = self.own_paths[0]
        if self.master:
            path = folder / self.master
            if path.parent != folder or path.suffix not in (".py", ".ipynb") or not path.is_file():
                raise SetupError(f"master: {folder} has no script or notebook {self.master}.")
            if path.name.endswith("-solution.py"):
                raise SetupError(f"master: {path.name} is named as a build's output is. Rename it.")
            return OwnMaster(path)
        found = [folder / name for name in (MASTER, _NOTEBOOK_MASTER) if (folder / name).is_file()]
        if len(found) > 1:
            raise SetupError(
                f"{folder} has both {MASTER} and {_NOTEBOOK_MASTER}. Say which is the master, as "
                f'in Assignment(..., master="{_NOTEBOOK_MASTER}").'
            )
        if not found or (found[0].name == MASTER and is_in_our_format(text_of(found[0]))):
            return None
        return OwnMaster(found[0])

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


def _is_unfilled(name: str, adapters: str) -> bool:
    """Whether an adapter still ends as the stub does that `rlgrade new` wrote."""
    return "NotImplementedError" in adapters and any(
        ast.unparse(each.body[-1]).startswith("raise NotImplementedError")
        for each in ast.parse(adapters).body
        if isinstance(each, ast.FunctionDef) and each.name == name
    )
