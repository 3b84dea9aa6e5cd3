"""The homework file, which makes an assignment of exercises from the bank."""

from __future__ import annotations

import copy
import keyword
import math
import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from rlgrade.exercise.assignment import Assignment
from rlgrade.exercise.base import BaseExercise
from rlgrade.exercise.figures import figures_in
from rlgrade.exercise.sections import ASSIGNMENT, BEGIN, END, Section
from rlgrade.faults import SetupError
from rlgrade.homework.bank import Bank
from rlgrade.homework.folders import check_name
from rlgrade.homework.picking import picked
from rlgrade.interfaces.written import Written
from rlgrade.settings import Settings, checked, read_toml

_FORM_OF_WRITTEN = (
    "[written.{}] takes points, a question in quotes and, if you wish, a model_answer in quotes "
    "and a rubric. Settings belong above the first [heading]."
)


def read_homework(path: Path, bank: Bank) -> Assignment:
    """The assignment that a homework file describes. Keys that are not read here are settings."""
    given = read_toml(path)
    try:
        check_name(path.stem)
        points = _points(given.pop("exercises", None))
        tables = given.pop("written", {})
        rubrics = _rubrics_of_listed(tables, points)
        written = _written(tables, points, path)
        folders = _own_folders(given.pop("own", []), path.parent)
        introduction = _introduction(given.pop("introduction", f"# {path.stem}"), path)
        bank = replace(bank, assignments=list(map(bank.own_assignment, folders)))
        contents = _Contents(bank, points)
        exercises = [_with_rubric(each, rubrics) for each in contents.exercises]
    except SetupError as error:
        raise SetupError(f"{path}: {error}") from None
    used = [item.section.path.parent for item in bank.items.values()]
    folders += [each for each in used if each.parent == bank.beside]
    figures = _figure_paths([introduction, *written.values()])
    return Assignment(
        path.stem,
        None,
        [*exercises, *written],
        text=[introduction, *contents.sections, *written.values()],
        catalogues={name: item.catalogue for name, item in bank.items.items()},
        settings=Settings(**checked(given, path, ["own", "introduction"])),
        own_paths=list(dict.fromkeys([path, *folders, *figures])) if bank.beside else [],
    )


def _figure_paths(sections: list[Section]) -> Iterator[Path]:
    """The files and folders beside the homework file that hold its figures, for a built zip."""
    for section in sections:
        folder = section.path.parent
        for figure in figures_in(re.sub("(?m)^# ", "", section.text), folder):
            if figure.is_below_its_text and figure.path.is_file():
                yield folder / figure.name.partition("/")[0]


def _points(table: Any) -> dict[str, float]:
    if not table or not isinstance(table, dict):
        raise SetupError("It needs the heading [exercises], and under it lines such as td0 = 40.")
    for name, points in table.items():
        if name in ("own", "introduction", "written", *vars(Settings())):
            raise SetupError(f"{name} belongs above the first [heading].")
        if type(points) not in (int, float) or not 0 <= points < math.inf:
            raise SetupError(f"The points of {name} must be a number, and not below 0.")
    return table


def _own_folders(names: Any, beside: Path) -> list[Path]:
    if not isinstance(names, list) or not all(isinstance(each, str) for each in names):
        raise SetupError('own must be a list of folders, as in own = ["control"].')
    for name in names:
        if Path(name).parts != (name,) or name == ".." or not (beside / name / ASSIGNMENT).exists():
            raise SetupError(f"own: no folder {name} with an {ASSIGNMENT} lies beside this file.")
    return [beside / name for name in dict.fromkeys(names)]


def _introduction(text: Any, path: Path) -> Section:
    if not isinstance(text, str):
        raise SetupError("introduction must be text, in quotes.")
    return Section(path, _text_cell(text))


def _text_cell(text: str) -> str:
    return f"# %% [markdown]\n{textwrap.indent(text, '# ', lambda _: True)}"


def _rubrics_of_listed(tables: Any, listed: Mapping[str, float]) -> dict[str, Any]:
    """Takes out of the tables those that only give a rubric to a question from the bank."""
    rubrics = {}
    for name in listed:
        match tables.get(name) if isinstance(tables, dict) else None:
            case {"rubric": rubric, **rest} if not rest:
                rubrics[name] = rubric
                del tables[name]
    return rubrics


def _with_rubric(exercise: BaseExercise, rubrics: Mapping[str, Any]) -> BaseExercise:
    if exercise.name not in rubrics:
        return exercise
    if not isinstance(exercise, Written):
        raise SetupError(f"{exercise.name} is not a written question, so it takes no rubric.")
    return replace(exercise, rubric=rubrics[exercise.name])


def _written(tables: Any, listed: Mapping[str, float], path: Path) -> dict[Written, Section]:
    """Each written question, with the cells that a master would have for it."""
    if not isinstance(tables, dict):
        raise SetupError(_FORM_OF_WRITTEN.format("NAME"))
    found = {}
    for name, table in tables.items():
        if not (name.isidentifier() and name.isascii()) or keyword.iskeyword(name):
            raise SetupError(
                f"written.{name}: students type it as a variable, such as why_td_wins."
            )
        if name in listed:
            raise SetupError(f"{name} is both under [exercises] and a [written.{name}].")
        match table:
            case {"points": int(points) | float(points), "question": str(question), **rest} if (
                question.strip()
                and set(rest) <= {"model_answer", "rubric"}
                and isinstance(answer := rest.get("model_answer", ""), str)
            ):
                solution = f"# %%\n{BEGIN}\n{name} = {answer!r}\n{END}\n"
                cells = map(_text_cell, [f"## Written question: `{name}`", question.strip()])
                text = "\n\n".join([*cells, solution])
                worth = _points({name: points})[name]
                found[Written(name, worth, tables[name].get("rubric", {}))] = Section(path, text)
            case _:
                raise SetupError(_FORM_OF_WRITTEN.format(name))
    return found


class _Contents:
    """The exercises that are listed, and the text: each section after all that it needs."""

    def __init__(self, bank: Bank, points: Mapping[str, float]) -> None:
        self._bank, self._points = bank, points
        self.exercises: list[BaseExercise] = []
        self.sections: list[Section] = []
        # The names that are placed so far: for students, and for the model solution.
        self._given: set[str] = set()
        self._solved: set[str] = set()
        # For a master of several exercises, the positions of its cells that are placed.
        self._taken: dict[tuple[Path, bool], set[int]] = {}
        for name, worth in points.items():
            if exercise := bank[name].exercise:
                exercise = copy.copy(exercise)
                exercise.points = worth
                exercise.builds_on = list(dict.fromkeys(self._present(exercise, [name])))
                self.exercises.append(exercise)
            elif worth:
                raise SetupError(
                    f"{bank[name].section.path.parent} has no exercise.py, so it is not graded. "
                    f"Write {name} = 0."
                )
            self._place(name, is_for_students=True)
        if not any(each.points for each in self.exercises):
            raise SetupError("Nothing under [exercises] is graded for points.")

    def _present(self, exercise: BaseExercise, chain: list[str]) -> Iterator[str]:
        """The listed exercises that it builds on, directly or through ones that are not listed."""
        for name in exercise.builds_on:
            if name in chain:
                raise SetupError(f"{name} builds on itself.")
            if name in self._points or name in _companions(exercise):
                yield name
            elif absent := self._bank[name].exercise:
                yield from self._present(absent, [*chain, name])

    def _place(self, name: str, is_for_students: bool) -> None:
        """Add an item's section to the text, once, and after all that it needs."""
        placed = self._given if is_for_students else self._solved
        if name in placed:
            return
        placed.add(name)
        self._solved.add(name)
        section, exercise, needs, _ = self._bank[name]
        helpers: Sequence[str] = ()
        if exercise:
            needs, helpers = [*_companions(exercise), *needs], exercise.builds_on
        for need in needs:
            if is_for_students and need not in placed and self._bank[need].exercise:
                raise SetupError(f"{name} needs {need}. List that before it under [exercises].")
            self._place(need, is_for_students)
        for helper in helpers:
            if helper not in self._points:
                self._place(helper, is_for_students=False)
        if len(section.exercises) > 1:
            taken = self._taken.setdefault((section.path, is_for_students), set())
            section = picked(section, name, placed, taken)
        self.sections.append(section._replace(is_for_students=is_for_students))


def _companions(exercise: BaseExercise) -> list[str]:
    return [each.name for each in exercise.companions]
