"""The bank: all that a homework file can name, and where each is found."""

from __future__ import annotations

import difflib
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from rlgrade.exercise.assignment import Assignment
from rlgrade.exercise.base import BaseExercise
from rlgrade.exercise.parts import Mistake
from rlgrade.exercise.sections import ASSIGNMENT, EXERCISE, MASTER, Section, text_of
from rlgrade.faults import SetupError
from rlgrade.homework.adopting import attach_adapter, called_by, make_alike
from rlgrade.homework.folders import assignment_in, exercise_in
from rlgrade.interfaces.function import Exercise
from rlgrade.interfaces.like import Like

_HEADER = re.compile(r"(?:# ?[Nn]eeds:.*\n)*")


class Item(NamedTuple):
    """An exercise with its text; or text alone, which is a study or a shared passage."""

    section: Section
    exercise: BaseExercise | None
    # The names of what must come before it.
    needs: Sequence[str]
    # The mistakes that it is tried for, beside its own.
    catalogue: Sequence[Mistake]


@dataclass
class Bank:
    """The course's exercise folders and the TA's. Where both have a name, the TA's is taken."""

    folder: Path
    catalogue: Sequence[Mistake]
    # Where the TA's exercise folders are.
    beside: Path | None = None
    # The TA's assignments whose exercises may be picked.
    assignments: Sequence[Assignment] = ()
    # The items that have been asked for, by name.
    items: dict[str, Item] = field(default_factory=dict, init=False)

    @property
    def names(self) -> list[str]:
        """The names of the course's own folders."""
        return sorted(master.parent.name for master in self.folder.glob(f"*/{MASTER}"))

    def __getitem__(self, name: str) -> Item:
        if name not in self.items:
            self.items[name] = self._find(name)
        return self.items[name]

    def own_assignment(self, folder: Path) -> Assignment:
        """The assignment in a TA's folder, with the bank's exercises where it says `like`."""
        assignment = assignment_in(folder)
        exercises = [self._adopted(each, folder, assignment.names) for each in assignment.exercises]
        likes = [each for each in assignment.exercises if isinstance(each, Like)]
        for like, exercise in zip(assignment.exercises, exercises):
            if isinstance(like, Like) and not like.builds_on:
                exercise.builds_on = called_by(exercise, likes, assignment)
        catalogues = {each.name: self.catalogue for each in likes}
        return replace(assignment, exercises=exercises, catalogues=catalogues)

    def _adopted(self, exercise: BaseExercise, folder: Path, names: Sequence[str]) -> BaseExercise:
        """The exercise, or the one that a `like` stands for, with its adapter from the folder."""
        if isinstance(like := exercise, Like):
            original = self.folder / like.exercise
            if not (_holds(self.folder, like.exercise) and (original / EXERCISE).is_file()):
                raise SetupError(f"{like.name}: {self._lack_of(like.exercise)}")
            exercise = exercise_in(original, may_cache=True)
            if not isinstance(exercise, Exercise):
                raise SetupError(f"{like.name}: {like.exercise} is a question, not code to write.")
            make_alike(exercise, like, self.catalogue)
        if isinstance(exercise, Exercise):
            attach_adapter(exercise, folder, set(names))
        return exercise

    def _find(self, name: str) -> Item:
        if self.beside and _holds(self.beside, name):
            return self._read(self.beside / name, may_cache=False)
        found = [
            Item(each.sections[0], exercise, (), [*each.mistakes, *each.catalogues.get(name, ())])
            for each in self.assignments
            for exercise in each.exercises
            if exercise.name == name and name not in each.companions
        ]
        if len(found) > 1:
            raise SetupError(f"Two of the folders in `own` have an exercise called {name}.")
        if found:
            return found[0]
        if _holds(self.folder, name):
            return self._read(self.folder / name, may_cache=True)
        raise SetupError(self._lack_of(name))

    def _lack_of(self, name: str) -> str:
        known = [*self.names, *(name for each in self.assignments for name in each.names)]
        near = "".join(f" Did you mean {x}?" for x in difflib.get_close_matches(name, known, 1))
        return f"There is no {name} in the bank.{near} `rlgrade list` shows what is."

    def _read(self, folder: Path, may_cache: bool) -> Item:
        if not (folder / MASTER).is_file():
            raise SetupError(f"{folder} has no {MASTER}.")
        text = text_of(folder / MASTER)
        header = _HEADER.findall(text)[0]
        needs = re.findall(r"[^\s,]+", re.sub("# ?[Nn]eeds:", "", header))
        # Blank lines take the header's place, so that messages give the file's line numbers.
        text = "\n" * header.count("\n") + text.removeprefix(header)
        exercise = None
        if (folder / EXERCISE).is_file():
            exercise = self._adopted(exercise_in(folder, may_cache), folder, [folder.name])
        section = Section(folder / MASTER, text, [exercise.name] if exercise else [])
        return Item(section, exercise, needs, self.catalogue)


def _holds(parent: Path, name: str) -> bool:
    """Whether `parent` has the folder of one item by this name, and not a whole assignment."""
    if not name.isidentifier() or (parent / name / ASSIGNMENT).exists():
        return False
    return (parent / name / MASTER).is_file() or (parent / name / EXERCISE).is_file()
