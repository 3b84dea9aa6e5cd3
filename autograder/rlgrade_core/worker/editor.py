"""The worker's side of the search for an account: it runs a loaded function with small edits."""

from __future__ import annotations
import __future__

import contextlib
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from types import CodeType
from typing import Any

from rlgrade_core.mutator.edit import Edit, made
from rlgrade_core.mutator.edits import edits_of, signatures_in
from rlgrade_core.worker.coverage import Coverage
from rlgrade_core.worker.loader import Loader

# A statement of more lines than this is not edited.
_LONGEST = 200


class Editor:
    """Edits the statements that one graded name needs, except those of other graded names.

    An edit is asked for by where its statement is, and its number among that statement's edits.
    """

    def __init__(self, loader: Loader, name: str, graded: Collection[str]) -> None:
        self._loader, self._name = loader, name
        others = set(graded) - {name}
        self._statements = {
            each.where: each
            for each in loader.homes
            if each.binds_plainly
            and (each.is_definition or not each.names.has_call)
            and others.isdisjoint(each.names.binds)
            and each.node
            and (each.node.end_lineno or 0) - each.line < _LONGEST
        }
        self._edits = cache(self._edits_of)
        self._code = cache(self._compiled)

    def listed(self, coverage: Coverage) -> list[tuple[str, int, str, int, str]]:
        """The edits that could change a covered run, likeliest first, as the fields of a `Site`."""
        found = []
        for where, statement in self._statements.items():
            assert statement.node
            span = range(statement.line, (statement.node.end_lineno or 0) + 1)
            has_run = any(coverage.visits.get((statement.place, line)) for line in span)
            if has_run or not statement.is_definition:
                found += [
                    (bool(edit.names), where, number, statement.place, edit.line, edit.kind.name)
                    for number, edit in enumerate(self._edits(where))
                    if coverage.suits(edit, statement.place) or edit.line == span[0]
                ]
        return [each[1:] for each in sorted(found, key=lambda each: each[0])]

    def _edits_of(self, where: str) -> list[Edit]:
        node = self._statements[where].node
        assert node
        return edits_of(node, signatures_in(each.node for each in self._loader.homes))

    def _compiled(self, where: str, numbers: tuple[int, ...]) -> CodeType:
        with made(self._edits(where)[number] for number in numbers):
            return self._statements[where].compiled(__future__.annotations.compiler_flag)

    @contextlib.contextmanager
    def edited(self, edits: Sequence[tuple[str, int]]) -> Iterator[Any]:
        """The function with these edits. What a statement binds is replaced wherever it is held."""
        namespaces = self._loader.namespaces
        before = [(each, each.copy()) for each in namespaces]
        try:
            for where in dict.fromkeys(where for where, _ in edits):
                statement = self._statements[where]
                home = self._loader.homes[statement]
                old = {name: home.get(name) for name in statement.names.binds}
                exec(self._code(where, tuple(n for each, n in edits if each == where)), home)
                for namespace in namespaces:
                    for name, value in old.items():
                        if name in namespace and namespace[name] is value:
                            namespace[name] = home[name]
            yield namespaces[0][self._name]
        finally:
            for namespace, contents in before:
                namespace.update(contents)
