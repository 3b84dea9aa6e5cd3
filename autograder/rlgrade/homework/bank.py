"""The bank: all that a homework file can name, and where each is found."""

from __future__ import annotations

import difflib
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from rlgrade.exercise.assignment import Assignment
from rlgrade.exercise.base import BaseExercise
from rlgrade.exercise.parts import Mistake
from rlgrade.exercise.sections import ASSIGNMENT, EXERCISE, MASTER, Section, text_of
from rlgrade.faults import SetupError
from rlgrade.homework.folders import exercise_in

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

    def _find(self, name: str) -> Item:
        if self.beside and _holds(self.beside, name):
            return self._read(self.beside / name, may_cache=False)
        found = [
            Item(each.sections[0], exercise, (), each.mistakes)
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
        known = [*self.names, *(name for each in self.assignments for name in each.names)]
        near = "".join(f" Did you mean {x}?" for x in difflib.get_close_matches(name, known, 1))
        raise SetupError(f"There is no {name} in the bank.{near} `rlgrade list` shows what is.")

    def _read(self, folder: Path, may_cache: bool) -> Item:
        if not (folder / MASTER).is_file():
            raise SetupError(f"{folder} has no {MASTER}.")
        text = text_of(folder / MASTER)
        header = _HEADER.findall(text)[0]
        needs = re.findall(r"[^\s,]+", re.sub("# ?[Nn]eeds:", "", header))
        # Blank lines take the header's place, so that messages give the file's line numbers.
        text = "\n" * header.count("\n") + text.removeprefix(header)
        exercise = exercise_in(folder, may_cache) if (folder / EXERCISE).is_file() else None
        section = Section(folder / MASTER, text, [exercise.name] if exercise else [])
        return Item(section, exercise, needs, self.catalogue)


def _holds(parent: Path, name: str) -> bool:
    """Whether `parent` has the folder of one item by this name, and not a whole assignment."""
    if not name.isidentifier() or (parent / name / ASSIGNMENT).exists():
        return False
    return (parent / name / MASTER).is_file() or (parent / name / EXERCISE).is_file()
