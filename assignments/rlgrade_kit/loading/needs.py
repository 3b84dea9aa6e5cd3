"""Which of a file's statements some names need. The rest is scratch work, and is not run."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable

from rlgrade_kit.loading.names import ANYTHING
from rlgrade_kit.loading.statements import Statement

Index = defaultdict[str, list[Statement]]


def _index(statements: list[Statement], names: Callable[[Statement], Iterable[str]]) -> Index:
    index: Index = defaultdict(list)
    for statement in statements:
        for name in names(statement):
            index[name].append(statement)
    return index


class Program:
    """The statements of one file.

    `state_of` gives the names through which one of the student's own modules can be changed.
    """

    def __init__(
        self,
        statements: list[Statement],
        graded: Collection[str],
        state_of: Callable[[str], set[str]],
    ) -> None:
        self.statements = statements
        self._graded = set(graded)
        self._positions = {statement: position for position, statement in enumerate(statements)}
        self._binders = _index(statements, lambda each: each.names.binds)
        self._callers = _index(statements, lambda each: each.names.calls)
        self._later_callers = _index(statements, lambda each: each.later.calls)
        self._imported = _bound_by(
            e for e in statements if e.names.imports and not e.has_definition
        )
        self._functions = {
            name
            for name, binders in self._binders.items()
            if all(type(each.node) is ast.FunctionDef for each in binders)
        }
        # A trial calls a graded function: it tries the work out, and does not set it up.
        self._trials = set(self._callers_of(self._graded, set()))
        modules = {module for each in statements for module in each.names.imports}
        self._own_state = {name for module in modules for name in state_of(module)}
        changes_arguments = [each for each in statements if each.later.changes_arguments]
        self._passers = set(self._callers_of(_bound_by(changes_arguments), set()))
        self._changers = _index(statements, self._changed_by)
        self._later_changers = _index(statements, self._changed_later_by)
        self._aliases: defaultdict[str, set[str]] = defaultdict(set)
        for statement in statements:
            for alias, original in statement.names.aliases:
                if original not in self._imported:
                    self._aliases[original].add(alias)

    def binders(self, name: str) -> list[Statement]:
        """The statements that give `name` a value.

        What is left of the skeleton never replaces work, nor an experiment a constant or a helper.
        """
        found = self._binders.get(name, [])
        if name in self._graded:
            return [each for each in found if not each.is_skeleton] or found
        kept = [each for each in found if not self._is_experiment(each)]
        return found if all(each.is_placeholder for each in kept) else kept

    def needed_by(self, names: Iterable[str]) -> list[Statement]:
        pending = [*names, ANYTHING]
        seen = set(pending)
        followed: set[str] = set()
        followed_with_trials: set[str] = set()
        needed: set[Statement] = set()
        while pending:
            name = pending.pop()
            binders = self.binders(name)
            setters = _bound_by(self._later_changers.get(name, []))
            if name != ANYTHING and all(each.is_placeholder for each in binders):
                # Nothing else gives it a value.
                calls = self._callers_of(setters, followed_with_trials)
            else:
                calls = [c for c in self._callers_of(setters, followed) if c not in self._trials]
            changers = [
                each
                for known_as in (name, *self._aliases.get(name, ()))
                for each in self._changers.get(known_as, [])
            ]
            for statement in binders + changers + calls:
                if statement not in needed:
                    needed.add(statement)
                    pending += statement.names.reads - seen
                    seen |= statement.names.reads
        return sorted(needed, key=self._positions.__getitem__)

    def _callers_of(self, functions: set[str], followed: set[str]) -> list[Statement]:
        """The statements that call these, directly or not. It adds to `followed` as it goes."""
        pending = list(functions - followed)
        followed.update(pending)
        visited: set[Statement] = set()
        found = []
        while pending:
            function = pending.pop()
            found += self._callers.get(function, [])
            for definition in self._later_callers.get(function, []):
                if definition not in visited:
                    visited.add(definition)
                    pending += definition.names.binds - followed
                    followed |= definition.names.binds
        return found

    def _is_experiment(self, statement: Statement) -> bool:
        names = statement.names
        if statement.has_definition or names.imports or statement not in self._trials:
            return False
        return isinstance(statement.node, (ast.For, ast.While)) or bool(names.calls & self._graded)

    def _changed_by(self, statement: Statement) -> set[str]:
        """What it changes other than by binding it. ANYTHING is state outside this file."""
        names = statement.names
        if statement in self._trials and not statement.is_definition:
            return names.stores_into
        touched = names.touches | (names.passes if statement in self._passers else set())
        # Calling a module's function, or passing a function on, changes neither.
        touched -= touched & self._imported
        if not statement.is_definition:
            touched -= touched & self._functions
        is_setting = names.settings & self._imported or self._changes_own_module(statement)
        return names.stores_into | touched | ({ANYTHING} if is_setting else set())

    def _changes_own_module(self, statement: Statement) -> bool:
        """Whether it is made for its effect on something that was imported from such a module."""
        names = statement.names
        through_module = names.acts_on & self._imported and names.attributes & self._own_state
        return bool(through_module or names.acts_on & self._own_state)

    def _changed_later_by(self, statement: Statement) -> set[str]:
        """What a call to a function that it defines may change."""
        later = statement.later
        touched = {n for n in later.touches if n not in self._imported and n not in self._functions}
        outside = {ANYTHING} if later.settings & self._imported else set()
        return later.binds | later.stores_into | touched | outside


def _bound_by(statements: Iterable[Statement]) -> set[str]:
    return {name for statement in statements for name in statement.names.binds}


def state_in(statements: list[Statement]) -> set[str]:
    """A module's data, and its functions that change that data."""
    data = _bound_by(each for each in statements if not each.is_definition and not each.is_import)
    data |= _bound_by(each for each in statements if isinstance(each.node, ast.ClassDef))
    return data | _bound_by(
        each
        for each in statements
        if each.later.binds or (each.later.stores_into | each.later.touches) & data
    )
