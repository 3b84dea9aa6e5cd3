"""Finding the files that hold work, by what they define, and each graded name's definitions."""

from __future__ import annotations

import ast
import posixpath
from functools import cache
from typing import NamedTuple

from rlgrade_core.upload.files import INSIDE, Refusal
from rlgrade_core.upload.names import ANYTHING
from rlgrade_core.upload.statements import Statement
from rlgrade_core.upload.submission import Submission

MAX_DEFINITIONS = 8
_LISTED = 3

# For each graded name that is more than a stub, the statements that supply it.
Work = dict[str, list[Statement]]


class Definition(NamedTuple):
    """A statement that supplies a graded name. `remark` tells it from its rivals, if it has any."""

    path: str
    position: int
    remark: str = ""


class Choice:
    """The files that define graded names, likeliest first. Raises Refusal if there are none."""

    def __init__(self, submission: Submission, assignment: str) -> None:
        self._submission = submission
        self._works: dict[str, Work] = {}
        self._outline = cache(_outline)
        expected = (f"{assignment}.py".lower(), f"{assignment}.ipynb".lower())

        def rank(path: str) -> tuple[object, ...]:
            work = self._work_in(path)
            return (
                not work,
                path.count(INSIDE),  # an archive beside the work is an earlier export of it
                -len(work),
                posixpath.basename(path).lower() not in expected,
                not path.lower().endswith((".py", ".ipynb")),  # an editor's backup, or notes
                sum(each[-1].is_import for each in work.values()),
                len(path),
                path,
            )

        paths = sorted(submission.files, key=rank)
        self.paths = [
            path
            for path in paths
            if self._works[path] or any(map(submission.program(path).binders, submission.graded))
        ]
        if not self.paths:
            raise Refusal(
                f"Nothing in {', '.join(paths[:_LISTED])} defines what this assignment asks for "
                f"({', '.join(submission.graded[:3])}, ...). Is it another assignment's file?"
            )

    def home_of_stub(self, name: str) -> str:
        """The file to speak of when a name has no definition."""
        has_stub = (path for path in self.paths if self._submission.program(path).binders(name))
        return next(has_stub, self.paths[0])

    def definitions(self, name: str) -> list[Definition]:
        """A name's distinct definitions, likeliest first: by file, then from the last up."""
        found: dict[object, tuple[str, Statement]] = {}
        for path in self.paths:
            for statement in self._works[path].get(name, [])[::-1][:MAX_DEFINITIONS]:
                is_alone = len(self.paths) == 1 or statement.is_import
                found.setdefault(
                    statement if is_alone else self._code(path, statement), (path, statement)
                )
        kept = list(found.values())[:MAX_DEFINITIONS]
        places = {
            statement: path if len(self._works[path][name]) == 1 else statement.where
            for path, statement in kept
        }
        own = [each for each in places if not each.is_import]

        def remark(statement: Statement) -> str:
            rivals = [places[each] for each in own if each is not statement]
            # An import and what it imports are one definition.
            if not rivals or (statement.is_import and len(rivals) == 1):
                return ""
            if len(rivals) > _LISTED:
                rivals[_LISTED:] = [f"{len(rivals) - _LISTED} more"]
            return f"took the one in {places[statement]}, not in {' or '.join(rivals)}"

        return [
            Definition(path, self._submission.program(path).positions[each], remark(each))
            for path, each in kept
        ]

    def _work_in(self, path: str) -> Work:
        if path in self._works or path not in self._submission.files:
            return self._works.get(path, {})
        work = self._works[path] = {}
        program = self._submission.program(path)
        for name in self._submission.graded:
            binders = {*program.binders(ANYTHING), *program.binders(name)}
            if all(each.is_placeholder for each in program.binders(name)):
                binders |= {e for e in program.statements if name in e.names.declared_global}
            supplying = [each for each in binders if self._supplies(each, name, path)]
            if supplying:
                work[name] = sorted(supplying, key=program.positions.__getitem__)
        return work

    def _supplies(self, statement: Statement, name: str, path: str) -> bool:
        """Whether the statement gives the name a value that is more than a stub."""
        names = statement.names
        if statement.is_import:
            (module,) = names.imports
            is_renamed = name in names.binds and name not in names.attributes
            return is_renamed or name in self._work_in(self._submission.locate(module, path) or "")
        if name in names.binds:
            return not statement.is_placeholder and not isinstance(statement.node, ast.Delete)
        return name in names.reads  # by exec, through globals(), or declared global

    def _code(self, path: str, definition: Statement) -> object:
        """What decides a definition's behaviour, without comments, docstrings or layout."""
        program = self._submission.program(path)
        needed = [definition, *program.needed_by(definition.names.reads)]
        return tuple(self._outline(each) for each in needed if not each.is_import)


def _outline(statement: Statement) -> int:
    """A hash of a statement's syntax tree. `ast.dump` recurses, and so fails on a long sum."""

    def brief(value: object) -> object:
        if isinstance(value, list):
            return list(map(brief, value))
        return type(value).__name__ if isinstance(value, ast.AST) else value

    node = statement.node
    trees: list[ast.AST] = [node] if node else []
    if isinstance(node, ast.FunctionDef):
        body = node.body[1:] if ast.get_docstring(node, clean=False) else node.body
        trees = [*node.decorator_list, node.args, *body]
    nodes = (each for tree in trees for each in ast.walk(tree))
    outline = [(brief(each), [brief(v) for _, v in ast.iter_fields(each)]) for each in nodes]
    return hash(repr([sorted(statement.names.binds), statement.error, outline]))
