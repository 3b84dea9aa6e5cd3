"""The code that has run in a notebook's kernel, and still counts."""

from __future__ import annotations

import ast
import re
import traceback
import warnings
from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

from rlgrade_core.upload.magics import cell_as_python
from rlgrade_core.upload.names import names_in
from rlgrade_core.upload.sources import Cell

_DEFINES = re.compile(r"^ ?(?:(?:def|class) +(\w+)|(\w+) *(?::[^=\n]+)?=(?!=))", re.MULTILINE)


def _defined_in(text: str) -> set[str]:
    """The names that a text defines at its top level. It need not be Python."""
    return {function or variable for function, variable in _DEFINES.findall(text)}


class _CellRun(NamedTuple):
    """One run of a cell. The kernel numbers them."""

    number: int
    text: str


class History:
    """The cells that an IPython `shell` has run. It learns of those that fail from now on."""

    def __init__(self, shell: Any) -> None:
        self._shell = shell
        self._statements = cache(self._parse)
        # The line at which a cell stopped, and why.
        self._failures: dict[_CellRun, tuple[int, str]] = {}
        shell.events.register("post_run_cell", self._note_failure)

    def _note_failure(self, result: Any) -> None:
        error = result and (result.error_before_exec or result.error_in_exec)
        if error and result.info.store_history:
            frames = traceback.walk_tb(error.__traceback__)
            lines = (line for frame, line in frames if frame.f_globals is self._shell.user_ns)
            stopped_at = next(lines, 0) if result.error_in_exec else 0
            why = f"{type(error).__name__}: {getattr(error, 'msg', error)}".removesuffix(": ")
            self._failures[self._runs()[-1]] = stopped_at, why

    def _runs(self) -> list[_CellRun]:
        # IPython counts lines from the first that is not blank.
        texts = enumerate(self._shell.history_manager.input_hist_raw)
        return [_CellRun(number, re.sub(r"\A\s*\n", "", text)) for number, text in texts]

    def _parse(self, text: str) -> list[ast.stmt]:
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                return ast.parse(str(self._shell.transform_cell(cell_as_python(text)[0]))).body
        except (SyntaxError, ValueError):
            return []

    def _split(self, run: _CellRun) -> tuple[list[str], list[str]]:
        """The lines of the statements that finished, and the rest."""
        lines = run.text.split("\n")
        if run not in self._failures:
            return lines, []
        ends = [each.end_lineno or 0 for each in self._statements(run.text)]
        done = max((end for end in ends if end < self._failures[run][0]), default=0)
        return lines[:done], lines[done:]

    def cells(self) -> list[Cell]:
        """All that finished, less the functions that were replaced. Lines keep their numbers."""
        cells = []
        replaced: set[str] = set()
        for run in reversed(self._runs()):
            lines = self._split(run)[0]
            for statement in reversed(self._statements("\n".join(lines))):
                match statement:
                    case ast.FunctionDef(name) if name in replaced:
                        starts = [statement.lineno, *(d.lineno for d in statement.decorator_list)]
                        span = slice(min(starts) - 1, statement.end_lineno)
                        lines[span] = [""] * len(lines[span])
                    case ast.FunctionDef(name):
                        replaced.add(name)
                    case ast.Assign(value=ast.Name(name)):
                        replaced.discard(name)  # it lives on under another name
            if any(lines):
                cells.append(Cell(run.number, "\n".join(lines)))
        return cells[::-1]

    def last_definition(self, name: str) -> tuple[str, str]:
        """The last cell that was to define `name`, and the error, if any, that came before that."""
        for run in reversed(self._runs()):
            done, rest = ("\n".join(lines) for lines in self._split(run))
            if name in _defined_in(rest):
                return run.text, self._failures[run][1]
            if name in _defined_in(done):
                return run.text, ""
            if re.search(rf"(?m)^(%run |from \S+ import .*(\*|\b{name}\b))", done):
                break  # it may come from a file now
        return "", ""

    def unsaved(self, names: Iterable[str], saved: Iterable[Cell]) -> list[str]:
        """Which of these names, and of those that they use, last ran from an unsaved cell."""
        saved_texts = {cell.text.strip() for cell in saved if cell.is_code}
        needed, found = list(names), []
        for name in needed:
            text = self.last_definition(name)[0]
            if text and text.strip() not in saved_texts:
                found.append(name)
            for statement in map(names_in, self._statements(text)):
                if name in statement.binds:
                    needed += sorted(statement.reads.difference(needed))
        return found
