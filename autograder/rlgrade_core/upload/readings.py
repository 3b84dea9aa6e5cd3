"""The ways of reading an upload for one graded name, and the statements that each runs.

No guess is made at what a function needs: `running/readings.py` tries these on the public cases.
"""

from __future__ import annotations

import ast
import builtins
import itertools
from typing import NamedTuple

from rlgrade_core.upload.choice import Choice
from rlgrade_core.upload.names import ANYTHING
from rlgrade_core.upload.reading import Reading
from rlgrade_core.upload.statements import Statement
from rlgrade_core.upload.submission import Submission

MAX_READINGS = 24


class Selection(NamedTuple):
    """The statements that a reading runs, and among them those that bind the function's names."""

    statements: list[Statement]
    needed: list[Statement]


def selection_of(submission: Submission, reading: Reading, name: str) -> Selection:
    program, end = submission.program(reading.path), reading.definition
    statements = program.statements
    left_out = {each for each in program.binders(name) if 0 <= end < program.positions[each]}
    if reading.at_own_cell:
        place = statements[end].place
        if place != reading.path:  # a notebook's cell counts to its end
            while end + 1 < len(statements) and statements[end + 1].place == place:
                end += 1
        left_out |= program.rebinding_after(end)
    needed = program.needed_by([name], left_out)
    if not reading.runs_all:
        return Selection(needed, needed)
    others = statements[: end + 1] if reading.at_own_cell else statements
    run = {*needed, *(each for each in others if each not in left_out and not each.is_handouts)}
    return Selection([each for each in statements if each in run], needed)


def readings_of(submission: Submission, choice: Choice, name: str) -> list[Reading]:
    """The readings of a name, cheapest first. Of those that run the same code, one is kept."""
    if not (definitions := choice.definitions(name)):
        return [Reading(choice.home_of_stub(name))]
    found: dict[object, Reading] = {}
    flags = (False, True)
    for runs_all, lenient, definition, at_own_cell in itertools.product(
        flags, flags, definitions, flags
    ):
        path, position = definition.path, definition.position
        reading = Reading(path, position, at_own_cell, runs_all, lenient, definition.remark)
        statements, needed = selection_of(submission, reading, name)
        if lenient and not any(
            submission.foreign_imports(each, path) for each in statements if not each.is_import
        ):
            continue
        # A helper that `%run -i` runs may read any of the notebook's names.
        if not any(e.names.is_dynamic or ANYTHING in e.names.binds for e in needed):
            statements = [*needed, *(e for e in statements if _has_effects(submission, e, path))]
        is_script = runs_all and any("__name__" in each.names.reads for each in needed)
        found.setdefault((lenient, is_script, frozenset(statements)), reading)
    return list(found.values())[:MAX_READINGS]


def as_python_would(submission: Submission, reading: Reading, name: str) -> Reading:
    """The reading of a typed answer that gives it the value which running the file would.

    No public case can vouch for that value, so all is run if anything else could change it.
    """
    needed = selection_of(submission, reading, name).needed
    is_computed = any(each.has_effects for each in needed) or _has_free_names(set(needed))
    runs_all = is_computed or bool(could_change(submission, reading.path, needed))
    return reading._replace(runs_all=runs_all, is_patient=True, is_typed=True)


def could_change(submission: Submission, path: str, needed: list[Statement]) -> list[Statement]:
    """The other statements that mention the data which these bind, or set it as a global."""
    bound = set().union(*(each.names.binds for each in needed))
    data = set().union(
        *(
            each.names.binds
            for each in needed
            if not each.is_import and not isinstance(getattr(each.node, "value", 0), ast.Constant)
        )
    )
    return [
        each
        for each in submission.program(path).statements
        if each not in needed and (each.names.reads & data or each.names.declared_global & bound)
    ]


def has_state(submission: Submission, selection: Selection, path: str) -> bool:
    """Whether the function reads more than functions and packages, so a long run could matter."""
    return _has_free_names(set(selection.needed)) or any(
        each.names.is_dynamic
        or _has_effects(submission, each, path)
        or not (each.is_definition or each.is_import)
        for each in selection.needed
    )


def _has_free_names(statements: set[Statement]) -> bool:
    """Whether they read a name that neither they nor Python bind."""
    bound = set(vars(builtins)).union(*(each.names.binds for each in statements))
    return any(each.names.reads - bound for each in statements)


def _has_effects(submission: Submission, statement: Statement, path: str) -> bool:
    """Whether running it may do more than bind names."""
    if statement.is_import:
        return any(submission.locate(module, path) for module in statement.names.imports)
    return statement.has_effects
