"""The worker's side of the search for a line: it runs a loaded function with one small edit."""

from __future__ import annotations
import __future__

import ast
import contextlib
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from numbers import Integral, Real
from types import CodeType, FrameType
from typing import Any

from rlgrade_kit._runtime.loading.loader import Loader
from rlgrade_kit._runtime.loading.statements import Statement
from rlgrade_kit._runtime.running.edits import Edit, edits_of
from rlgrade_kit._runtime.running.line_budget import LineBudget

# A statement of more lines than this is not edited.
_LONGEST = 200
_WORK = (ast.For, ast.While, ast.comprehension, ast.BinOp, ast.AugAssign)


class Coverage(LineBudget):
    """A budget that also notes which lines run, and what sorts of value each variable holds."""

    def __init__(self, lines: Mapping[str, list[str]], most: int) -> None:
        super().__init__(lines, most)
        self._loops = {
            (place, number)
            for place, texts in lines.items()
            for number, text in enumerate(texts, 1)
            if text.lstrip().startswith("while")
        }
        # The line of the `while` that was passed last.
        self.last_loop: list[tuple[str, int]] = []
        self.visits: defaultdict[tuple[str, int], int] = defaultdict(int)
        self.sorts: defaultdict[str, set[Any]] = defaultdict(set)

    def count(self, frame: FrameType, event: str, argument: Any) -> Any:
        line = frame.f_code.co_filename, frame.f_lineno
        self.visits[line] += event == "line"
        if line in self._loops:
            self.last_loop = [line]
        if self.visits[line] < 4 or event == "return":
            for name, value in frame.f_locals.items():
                self.sorts[name].add(_sort_of(value))
        return super().count(frame, event, argument)

    def suits(self, names: tuple[str, ...]) -> bool:
        """Whether one variable can stand for another, or a single one is a factor."""
        if len(names) == 1:
            return Real in self.sorts[names[0]]
        if len(set(names)) == 1:
            return bool(self.sorts[names[0]] & {Real, Integral})
        return not names or not self.sorts[names[0]].isdisjoint(self.sorts[names[1]])


def _sort_of(value: Any) -> Any:
    if isinstance(value, Real):
        return Integral if isinstance(value, Integral) else Real
    return list if hasattr(value, "__getitem__") and not isinstance(value, tuple) else type(value)


class Editor:
    """Edits the statements that one graded name needs, but for those of other graded names."""

    def __init__(self, loader: Loader, name: str, graded: Collection[str]) -> None:
        self._loader, self._name = loader, name
        self._others = set(graded) - {name}
        self._statements = {
            each.where: each
            for each in loader.homes
            if each.binds_plainly
            and (each.is_definition or not each.names.has_call)
            and self._others.isdisjoint(each.names.binds)
            and each.node
            and (each.node.end_lineno or 0) - each.line < _LONGEST
        }
        self._edits = cache(self._edits_of)
        self._code = cache(self._compiled)

    @property
    def only_calls_another(self) -> bool:
        """Whether it hands all of its work to another exercise."""
        own = [each for each in self._loader.homes if self._name in each.names.binds][-1:]
        return any(
            each.node
            and each.names.reads & self._others
            and not any(isinstance(node, _WORK) for node in ast.walk(each.node))
            for each in own
        )

    def listed(self, coverage: Coverage) -> list[tuple[str, int, str, int, bool]]:
        """The edits that could change that run, likeliest first, with the fields of a `Site`."""
        found = []
        for where, statement in self._statements.items():
            assert statement.node
            span = range(statement.line, (statement.node.end_lineno or 0) + 1)
            has_run = any(coverage.visits.get((statement.place, line)) for line in span)
            if has_run or not statement.is_definition:
                found += [
                    (bool(edit.names), where, number, statement.place, edit.line, edit.only_removes)
                    for number, edit in enumerate(self._edits(where))
                    if coverage.suits(edit.names)
                    and (edit.line == span[0] or (statement.place, edit.line) in coverage.visits)
                ]
        return [each[1:] for each in sorted(found, key=lambda each: each[0])]

    def _edits_of(self, where: str) -> list[Edit]:
        nodes = (each.node for each in self._loader.homes)
        signatures = {
            node.name: [each.arg for each in node.args.args]
            for node in nodes
            if isinstance(node, ast.FunctionDef)
        }
        node = self._statements[where].node
        assert node
        return edits_of(node, signatures)

    def _compiled(self, where: str, number: int) -> CodeType:
        changes = self._edits(where)[number].changes
        originals = [(holder, key, holder[key]) for holder, key, _ in changes]
        try:
            _assign(changes)
            return self._statements[where].compiled(__future__.annotations.compiler_flag)
        finally:
            _assign(originals)

    @contextlib.contextmanager
    def edited(self, where: str, number: int) -> Iterator[Any]:
        """The function with that edit. What the statement binds is replaced wherever it is held."""
        statement: Statement = self._statements[where]
        home, namespaces = self._loader.homes[statement], self._loader.namespaces
        before = [(each, each.copy()) for each in namespaces]
        old = {name: home.get(name) for name in statement.names.binds}
        try:
            exec(self._code(where, number), home)
            for namespace in namespaces:
                for name, value in old.items():
                    if name in namespace and namespace[name] is value:
                        namespace[name] = home[name]
            yield namespaces[0][self._name]
        finally:
            for namespace, contents in before:
                namespace.update(contents)


def _assign(changes: Any) -> None:
    for holder, key, value in changes:
        holder[key] = value
