"""Which of a file's statements some names need. The rest is scratch work, and is not run."""

from __future__ import annotations

import ast
from collections.abc import Collection, Iterable

from rlgrade_kit.loading.names import ANYTHING, Names
from rlgrade_kit.loading.statements import Statement

# Calls such as sys.setrecursionlimit and np.random.seed act on no name, yet matter.
_SETTING_PREFIXES = ("set", "seed")


class Program:
    """The statements of one file."""

    def __init__(self, statements: list[Statement], graded: Collection[str]) -> None:
        self.statements = statements
        self._graded = set(graded)
        self._binders: dict[str, list[Statement]] = {}
        for statement in statements:
            for name in statement.names.binds:
                self._binders.setdefault(name, []).append(statement)
        self._effects: dict[str, list[Statement]] = {}
        for statement in statements:
            for name in self._names_changed_by(statement):
                self._effects.setdefault(name, []).append(statement)

    def binders(self, name: str) -> list[Statement]:
        """The statements that give `name` a value. A placeholder never replaces work."""
        found = self._binders.get(name, [])
        if name not in self._graded:
            return found
        return [each for each in found if not each.is_placeholder] or found

    def needed_by(self, names: Iterable[str]) -> list[Statement]:
        pending = [*names, ANYTHING]
        seen = set(pending)
        needed: set[Statement] = set()
        while pending:
            name = pending.pop()
            for statement in self.binders(name) + self._effects.get(name, []):
                if statement not in needed:
                    needed.add(statement)
                    pending += statement.names.reads - seen
                    seen |= statement.names.reads
        return [statement for statement in self.statements if statement in needed]

    def _names_changed_by(self, statement: Statement) -> set[str]:
        """What it changes other than by binding it: itself, or through the functions it calls."""
        names = statement.names
        changed, touched = set(names.stores_into), set(names.touches)
        called, pending = set(names.calls), list(names.calls)
        while pending:
            bodies: list[Names] = [
                body for each in self._binders.get(pending.pop(), []) for body in each.names.later
            ]
            for body in bodies:
                bodies += body.later
                touched |= body.binds | body.stores_into | body.touches
                pending += body.calls - called
                called |= body.calls
        if called & self._graded:
            return changed  # it tries the work out; that is not setting it up
        if self._is_setting(statement):
            changed.add(ANYTHING)
        return changed | {name for name in touched if self._can_change(name, statement)}

    def _can_change(self, name: str, by: Statement) -> bool:
        """Calling a module's function, or passing a function on, changes neither."""
        binders = self._binders.get(name, [])
        return not binders or any(
            not each.names.imports and (by.is_definition or type(each.node) is not ast.FunctionDef)
            for each in binders
        )

    def _is_setting(self, statement: Statement) -> bool:
        node = statement.node
        if not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)):
            return False
        function = node.value.func
        name = getattr(function, "attr", None) or getattr(function, "id", "")
        is_imported = all(
            any(each.is_import for each in self._binders.get(called, []))
            for called in statement.names.calls & statement.names.touches or {name}
        )
        return is_imported and name.startswith(_SETTING_PREFIXES)
