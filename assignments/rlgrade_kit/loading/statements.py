"""Splitting a cell into top-level statements, so that a broken one leaves the rest whole."""

from __future__ import annotations
import __future__

import ast
import re
import textwrap
import warnings
from collections.abc import Iterator
from functools import cached_property
from types import CodeType

from rlgrade_kit.loading.names import Names, names_in
from rlgrade_kit.loading.sources import Cell

_PARSE_ERRORS = (SyntaxError, ValueError, RecursionError, MemoryError)
_MAX_JOINED_PIECES = 400
_STARTS_STATEMENT = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]")
_DEFINES = re.compile(r"(?:(?:async\s+)?def|class)\s+(\w+)|(\w+)\s*(?::[^=\n]+)?=")
_PYTHON_CELL_MAGIC = re.compile(r"\A(\s*)%%(time|timeit|capture|prun)\b.*")
_TIMED_LINE = re.compile(r"^([ \t]*)%time +", re.MULTILINE)
_MAGIC_LINE = re.compile(r"^([ \t]*)(?:[\w, ]+= *)?(?:%[A-Za-z]|![^=]).*", re.MULTILINE)
_COLAB_COMMENTED_CELL = re.compile(
    r"(?<=^# Commented out IPython magic to ensure Python compatibility\.\n)"
    r"# %%(?:time|timeit|capture|prun)\b.*((?:\n#.*)*)",
    re.MULTILINE,
)


class Statement:
    """One top-level statement, or a stretch of text that should have been one."""

    def __init__(self, place: str, lines: list[str], line: int, node: ast.stmt | None) -> None:
        self.place = place
        self.lines = lines
        self.line = line
        self.node = node
        self.error: str | None = None
        self.names = names_in(node) if node else Names()

    def __str__(self) -> str:
        return f"{self.place}, line {self.line}: {self.lines[self.line - 1].strip()[:60]}"

    @property
    def is_definition(self) -> bool:
        return isinstance(self.node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef))

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, (ast.Import, ast.ImportFrom))

    @cached_property
    def is_placeholder(self) -> bool:
        """A function or an answer that is still as the skeleton had it."""
        if isinstance(self.node, (ast.Assign, ast.AnnAssign)):
            return _is_blank(self.node.value)
        return isinstance(self.node, ast.FunctionDef) and all(map(_does_nothing, self.node.body))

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
        return "NotImplemented" in ast.dump(node)
    if isinstance(node, ast.Return):
        return _is_blank(node.value)
    is_constant = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_constant or isinstance(node, ast.Pass)


def statements_of(path: str, cells: list[Cell]) -> list[Statement]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return [statement for cell in cells for statement in _in_cell(path, cell)]


def _in_cell(path: str, cell: Cell) -> Iterator[Statement]:
    place = f"{path}, cell {cell.number}" if cell.number else path
    text = _COLAB_COMMENTED_CELL.sub(lambda m: re.sub(r"\n# ?", "\n", m[1]), cell.text)
    if cell.number:
        text = textwrap.dedent(_PYTHON_CELL_MAGIC.sub(r"\1", text))
        if text.lstrip().startswith("%%"):
            return  # the cell is in another language
    lines = text.split("\n")
    try:
        parsed: list[tuple[int, int, list[ast.stmt] | Exception]] = [(0, len(lines), _parse(text))]
    except _PARSE_ERRORS:
        parsed = list(_parse_in_pieces(lines))
    for start, end, result in parsed:
        if isinstance(result, Exception):
            yield _broken(place, lines, start, end, result)
            continue
        for node in result:
            for single in _one_import_each(ast.increment_lineno(node, start) if start else node):
                yield Statement(place, lines, single.lineno, single)


def _parse(text: str) -> list[ast.stmt]:
    try:
        return ast.parse(text).body
    except SyntaxError as error:
        # Only what is not Python can be a magic: a continued line may start with % too.
        if not _MAGIC_LINE.match(error.text or ""):
            raise
    return ast.parse(_MAGIC_LINE.sub(r"\1pass", _TIMED_LINE.sub(r"\1", text))).body


def _parse_in_pieces(lines: list[str]) -> Iterator[tuple[int, int, list[ast.stmt] | Exception]]:
    """Cut at unindented lines; join pieces again where a bracket or string runs on."""
    cuts = [0]
    decorated = False
    for number, line in enumerate(lines):
        if _STARTS_STATEMENT.match(line):
            if number and not decorated:
                cuts.append(number)
            decorated = line.startswith("@")
    cuts.append(len(lines))
    piece = 0
    while piece < len(cuts) - 1:
        start, taken = cuts[piece], 1
        result: list[ast.stmt] | Exception | None = None
        for joined, end in enumerate(cuts[piece + 1 : piece + 1 + _MAX_JOINED_PIECES], 1):
            try:
                result, taken = _parse("\n".join(lines[start:end]) + "\n"), joined
                break
            except _PARSE_ERRORS as error:
                result = result or error
                if not re.search("never closed|unterminated triple|unexpected EOF", str(error)):
                    break
        assert result is not None
        yield start, cuts[piece + taken], result
        piece += taken


def _broken(place: str, lines: list[str], start: int, end: int, error: Exception) -> Statement:
    line = min(start + max(getattr(error, "lineno", None) or 1, 1), end)
    statement = Statement(place, lines, line, None)
    reason = getattr(error, "msg", None) or "the code is nested too deeply"
    reason = re.sub(r"(?<=line )\d+", lambda number: str(int(number[0]) + start), reason)
    statement.error = f"Syntax error in {statement}\n{reason}"
    heading = next((each for each in lines[start:end] if each[:1] not in "@#"), "")
    if match := _DEFINES.match(heading.lstrip()):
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
