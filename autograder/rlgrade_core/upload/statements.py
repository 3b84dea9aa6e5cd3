"""Splitting a cell into top-level statements, so that a broken one leaves the rest whole."""

from __future__ import annotations
import __future__

import ast
import builtins
import re
import sys
import warnings
from collections.abc import Iterator
from functools import cached_property
from types import CodeType
from typing import Any, NamedTuple

from rlgrade_core.upload.magics import cell_as_python, exported_cell, script_as_python
from rlgrade_core.upload.names import ANYTHING, Names, names_in, stored_into
from rlgrade_core.upload.pieces import parse_in_pieces
from rlgrade_core.upload.sources import Cell

_DEFINES = r"(?:(?:async\s+)?def|class)\s+(\w+)|(\w+)\s*(?::[^=\n]+)?="
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_CONFLICT_MARKS = ("<<<<<<<", "=======", ">>>>>>>")
# The hand-out's own cells use these.
_HANDOUTS_NAMES = {"grader", "studies", "show_numbers"}
_SET_UP_FUNCTION = "start_grader"


class Failure(NamedTuple):
    """Why a statement did not run to its end: a line that names it, and perhaps the cause."""

    summary: str
    cause: str = ""
    # It read a name that was not bound yet, so it may succeed later.
    came_too_early: bool = False
    is_syntax_error: bool = False

    def __str__(self) -> str:
        return f"{self.summary}\n{self.cause}" if self.cause else self.summary


class Statement:
    """One top-level statement, or a stretch of text that has an `error` and no `node`.

    `place` names its file or cell, and `lines` is all the text of that place.
    """

    def __init__(self, place: str, lines: list[str], line: int, node: ast.stmt | None) -> None:
        self.place = place
        self.lines = lines
        self.line = line
        self.node = node
        self.error: Failure | None = None
        self.is_definition = isinstance(node, _DEFINITIONS)
        self.is_import = isinstance(node, (ast.Import, ast.ImportFrom))
        self.names = names_in(node) if node else Names()
        # The names that it binds or assigns into.
        self.sets = self.names.binds | stored_into(node)

    @property
    def where(self) -> str:
        return f"{self.place}, line {self.line}"

    def __str__(self) -> str:
        return f"{self.where}: {self.lines[self.line - 1].strip()[:60]}"

    def syntax_error(self, reason: str, line: int | None = None) -> Failure:
        """A syntax error at this line of its place, or else at its own first line."""
        at = Statement(self.place, self.lines, min(line or self.line, len(self.lines)), None)
        cause = f"{reason} (as Python {sys.version_info.major}.{sys.version_info.minor} reads it)"
        if at.lines[at.line - 1].startswith(_CONFLICT_MARKS):
            cause = "This marks a merge conflict. Keep one version."
        return Failure(f"Syntax error in {at}", cause, is_syntax_error=True)

    @property
    def binds_plainly(self) -> bool:
        """Whether it is a definition, or an assignment to names alone."""
        is_assignment = isinstance(self.node, (ast.Assign, ast.AnnAssign)) and self.names.binds
        return self.is_definition or bool(is_assignment and self.sets == self.names.binds)

    @cached_property
    def has_effects(self) -> bool:
        """Whether it may take time, or do more than bind names. An import is not counted."""
        is_text = isinstance(self.node, ast.Expr) and not self.names.has_call
        if not self.node or self.is_import or is_text:
            return False
        return self.names.has_call or not self.binds_plainly

    @cached_property
    def is_handouts(self) -> bool:
        """Whether it is one of the hand-out's own checks, studies or set-up lines."""
        names = self.names
        if self.is_definition or self.is_import:
            return _SET_UP_FUNCTION in names.binds
        mentioned = names.reads | names.binds
        return bool(mentioned & _HANDOUTS_NAMES) or "google.colab" in names.imports

    @cached_property
    def is_placeholder(self) -> bool:
        """Whether it is a function or class that does nothing, or a blank answer."""
        if isinstance(self.node, (ast.Assign, ast.AnnAssign)):
            return _is_blank(self.node.value)
        return isinstance(self.node, (ast.FunctionDef, ast.ClassDef)) and _does_nothing(self.node)

    def run(self, namespace: dict[str, Any]) -> None:
        """Execute it. If that fails, it is tried with its annotations left unevaluated, since one
        may name a package that is missing."""
        postponed = __future__.annotations.compiler_flag
        if namespace.get("annotations") is __future__.annotations:
            exec(self.compiled(postponed), namespace)
            return
        try:
            exec(self._code, namespace)
        except Exception:
            if not (self.node and any(map(_is_annotated, ast.walk(self.node)))):
                raise
            exec(self.compiled(postponed), namespace)

    @cached_property
    def _code(self) -> CodeType:
        return self.compiled(0)

    def compiled(self, flags: int) -> CodeType:
        """Its `node` as it is now, compiled with these `__future__` flags."""
        assert self.node
        module = ast.Module([self.node], [])
        code: CodeType = compile(module, self.place, "exec", flags, dont_inherit=True)
        return code


def _is_annotated(node: ast.AST) -> bool:
    return bool(getattr(node, "annotation", None) or getattr(node, "returns", None))


def _is_blank(value: ast.expr | None) -> bool:
    return value is None or (isinstance(value, ast.Constant) and value.value in (None, ..., ""))


def _does_nothing(node: ast.stmt) -> bool:
    if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
        return all(map(_does_nothing, node.body)) and not getattr(node, "bases", None)
    if isinstance(node, ast.Raise):
        return any("NotImplemented" in getattr(each, "id", "") for each in ast.walk(node))
    if isinstance(node, ast.Return):
        return _is_blank(node.value)
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        is_print = getattr(node.value.func, "id", "") == "print"
        return is_print and all(isinstance(each, ast.Constant) for each in node.value.args)
    is_constant = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_constant or isinstance(node, ast.Pass)


def statements_of(path: str, cells: list[Cell]) -> list[Statement]:
    """The top-level statements of a file.

    From a cell that Jupyter would not run as Python, only those are taken that bind a name which
    no other cell does.
    """
    found: list[tuple[Statement, bool]] = []
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for cell in cells:
            if cell.number:
                place, (text, runs) = f"{path}, cell {cell.number}", cell_as_python(cell.text)
            else:
                place, text, runs = path, script_as_python(cell.text), True
            found += [(each, runs and cell.is_code) for each in _in_text(place, text)]
    supplied = {ANYTHING, *vars(builtins)}.union(
        *(each.names.binds for each, runs in found if runs and not each.is_placeholder)
    )
    return [
        each
        for each, runs in found
        if runs or (each.node and each.names.binds and supplied.isdisjoint(each.names.binds))
    ]


def _in_text(place: str, text: str) -> Iterator[Statement]:
    lines = text.split("\n")
    for above, piece, result in parse_in_pieces(text):
        if isinstance(result, Exception):
            yield _broken(place, lines, above, piece, result)
            continue
        for node in result:
            if above:
                ast.increment_lineno(node, above)
            if code := exported_cell(node):
                inner = f"{place}, the cell at line {node.lineno}"
                yield from _in_text(inner, cell_as_python(code)[0])
                continue
            try:
                yield from [Statement(place, lines, e.lineno, e) for e in _one_import_each(node)]
            except RecursionError as error:
                yield _broken(place, lines, node.lineno - 1, lines[node.lineno - 1], error)


def _broken(place: str, lines: list[str], above: int, piece: str, error: Exception) -> Statement:
    """The statement for a piece that does not parse. It binds the name that it starts to define."""
    own_lines = piece.removesuffix("\n").split("\n")
    line = min(max(getattr(error, "lineno", None) or 1, 1), len(own_lines))
    statement = Statement(place, lines, above + line, None)
    reason = getattr(error, "msg", None) or "the code is too long or too deeply nested"
    reason = re.sub(r"(?<=line )\d{1,9}", lambda number: str(int(number[0]) + above), reason)
    statement.error = statement.syntax_error(reason)
    heading = next((each for each in map(str.lstrip, own_lines) if each[:1] not in "@#"), "")
    if match := re.match(_DEFINES, heading):
        statement.names.binds = statement.sets = {match[1] or match[2]}
    return statement


def _one_import_each(node: ast.stmt) -> list[ast.stmt]:
    """Split `import a, b` in two, so that a missing package does not take the other with it."""
    if isinstance(node, ast.Import):
        return [ast.copy_location(ast.Import([alias]), node) for alias in node.names]
    if isinstance(node, ast.ImportFrom):
        return [
            ast.copy_location(ast.ImportFrom(node.module, [alias], node.level), node)
            for alias in node.names
        ]
    return [node]
