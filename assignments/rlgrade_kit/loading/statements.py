"""Splitting a cell into top-level statements, so that a broken one leaves the rest whole."""

from __future__ import annotations
import __future__

import ast
import builtins
import re
import warnings
from collections.abc import Iterator
from functools import cached_property
from types import CodeType

from rlgrade_kit.loading.magics import cell_as_python, exported_cell, script_as_python
from rlgrade_kit.loading.names import ANYTHING, Names, names_in
from rlgrade_kit.loading.pieces import parse_in_pieces
from rlgrade_kit.loading.sources import Cell

_DEFINES = re.compile(r"(?:(?:async\s+)?def|class)\s+(\w+)|(\w+)\s*(?::[^=\n]+)?=")
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_NOTHING = Names()


class Statement:
    """One top-level statement, or a stretch of text that should have been one."""

    def __init__(self, place: str, lines: list[str], line: int, node: ast.stmt | None) -> None:
        self.place = place
        self.lines = lines
        self.line = line
        self.node = node
        self.error: str | None = None
        self.names = names_in(node) if node else Names()
        self.later = self.names.when_called() if self.names.later else _NOTHING

    def __str__(self) -> str:
        return f"{self.place}, line {self.line}: {self.lines[self.line - 1].strip()[:60]}"

    @property
    def is_definition(self) -> bool:
        return isinstance(self.node, _DEFINITIONS)

    @cached_property
    def has_definition(self) -> bool:
        nodes = ast.walk(self.node) if self.node and self.names.later else ()
        return any(isinstance(each, _DEFINITIONS) for each in nodes)

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, (ast.Import, ast.ImportFrom))

    @cached_property
    def is_placeholder(self) -> bool:
        """A function that does nothing, or a blank answer."""
        if isinstance(self.node, (ast.Assign, ast.AnnAssign)):
            return _is_blank(self.node.value)
        return isinstance(self.node, ast.FunctionDef) and all(map(_does_nothing, self.node.body))

    @property
    def raises(self) -> bool:
        return isinstance(self.node, ast.FunctionDef) and isinstance(self.node.body[-1], ast.Raise)

    @property
    def is_skeleton(self) -> bool:
        """A placeholder that is still as it was handed out."""
        if isinstance(self.node, ast.FunctionDef):
            return self.is_placeholder and self.raises and bool(ast.get_docstring(self.node))
        return self.is_placeholder

    @cached_property
    def code(self) -> CodeType:
        assert self.node
        module = ast.Module([self.node], [])
        # An annotation is never evaluated, so one that names a missing package costs nothing.
        flags = __future__.annotations.compiler_flag
        code: CodeType = compile(module, self.place, "exec", flags, dont_inherit=True)
        return code


def _is_blank(value: ast.expr | None) -> bool:
    return value is None or (isinstance(value, ast.Constant) and value.value in (None, ..., ""))


def _does_nothing(node: ast.stmt) -> bool:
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
    """A cell that Jupyter would not run as Python only supplies what no other cell does."""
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
                yield from _in_text(f"{place}, the cell at line {node.lineno}", code)
                continue
            try:
                yield from [Statement(place, lines, e.lineno, e) for e in _one_import_each(node)]
            except RecursionError as error:
                yield _broken(place, lines, node.lineno - 1, lines[node.lineno - 1], error)


def _broken(place: str, lines: list[str], above: int, piece: str, error: Exception) -> Statement:
    own_lines = piece.removesuffix("\n").split("\n")
    line = min(max(getattr(error, "lineno", None) or 1, 1), len(own_lines))
    statement = Statement(place, lines, above + line, None)
    reason = getattr(error, "msg", None) or "the code is too long or too deeply nested"
    reason = re.sub(r"(?<=line )\d{1,9}", lambda number: str(int(number[0]) + above), reason)
    statement.error = f"Syntax error in {statement}\n{reason}"
    heading = next((each for each in map(str.lstrip, own_lines) if each[:1] not in "@#"), "")
    if match := _DEFINES.match(heading):
        statement.names.binds.add(match[1] or match[2])
    return statement


def _one_import_each(node: ast.stmt) -> list[ast.stmt]:
    """A missing package must not take the rest of its import line with it."""
    if isinstance(node, ast.Import):
        return [ast.copy_location(ast.Import([alias]), node) for alias in node.names]
    if isinstance(node, ast.ImportFrom):
        return [
            ast.copy_location(ast.ImportFrom(node.module, [alias], node.level), node)
            for alias in node.names
        ]
    return [node]
