"""The honest ways of reading an upload for one graded name, and the statements that each runs.

No guess is made at what a function needs: `running/search.py` tries these on the public cases.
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


class Plan(NamedTuple):
    """The statements that a reading runs, and among them those that bind the function's names."""

    statements: list[Statement]
    needed: list[Statement]


def plan_of(submission: Submission, reading: Reading, name: str) -> Plan:
    program, end = submission.program(reading.path), reading.definition
    statements = program.statements
    left_out = {each for each in program.binders(name) if 0 <= end < program.positions[each]}
    if reading.at_own_cell:
        own = statements[end]
        while own.place != reading.path and statements[end + 1 : end + 2]:
            if statements[end + 1].place != own.place:
                break
            end += 1
        left_out |= program.rebinding_after(end)
    needed = program.needed_by([name], left_out)
    if not reading.runs_all:
        return Plan(needed, needed)
    others = statements[: end + 1] if reading.at_own_cell else statements
    run = {*needed, *(each for each in others if each not in left_out and not each.is_handouts)}
    return Plan([each for each in statements if each in run], needed)


def readings_of(submission: Submission, choice: Choice, name: str) -> list[Reading]:
    """Cheapest first, and without those that can make no difference."""
    if not (definitions := choice.definitions(name)):
        return [Reading(choice.home_of_stub(name))]
    found: dict[object, Reading] = {}
    flags = (False, True)
    for runs_all, lenient, definition, at_own_cell in itertools.product(
        flags, flags, definitions, flags
    ):
        path, position = definition.path, definition.position
        reading = Reading(path, position, at_own_cell, runs_all, lenient, definition.remark)
        statements, needed = plan_of(submission, reading, name)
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
    """For a typed answer, whose value no public case can vouch for."""
    needed = plan_of(submission, reading, name).needed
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


def has_state(submission: Submission, plan: Plan, path: str) -> bool:
    """Whether the function reads more than functions and packages, so a long run could matter."""
    return _has_free_names(set(plan.needed)) or any(
        each.names.is_dynamic
        or _has_effects(submission, each, path)
        or not (each.is_definition or each.is_import)
        for each in plan.needed
    )


def _has_free_names(statements: set[Statement]) -> bool:
    bound = set(vars(builtins)).union(*(each.names.binds for each in statements))
    return any(each.names.reads - bound for each in statements)


def _has_effects(submission: Submission, statement: Statement, path: str) -> bool:
    """Whether running it may do more than bind names."""
    if statement.is_import:
        return any(submission.locate(module, path) for module in statement.names.imports)
    return statement.has_effects
