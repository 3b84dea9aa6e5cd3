"""One file's top-level statements, and which of them bind the names that a function reads."""

from __future__ import annotations

import builtins
from collections import defaultdict
from collections.abc import Collection, Iterable

from rlgrade_core.upload.names import ANYTHING
from rlgrade_core.upload.statements import Statement


class Program:
    """The statements of one file. Stubs of graded names come first, so they replace no work."""

    def __init__(self, statements: list[Statement], graded: Collection[str]) -> None:
        def is_stub(statement: Statement) -> bool:
            return not statement.names.binds.isdisjoint(graded) and statement.is_placeholder

        self.statements = sorted(statements, key=lambda each: not is_stub(each))
        self.positions = {each: position for position, each in enumerate(self.statements)}
        self._setters: defaultdict[str, list[Statement]] = defaultdict(list)
        for statement in self.statements:
            for name in statement.sets:
                self._setters[name].append(statement)

    def binders(self, name: str) -> list[Statement]:
        """The statements that bind this name, in order."""
        return [each for each in self._setters.get(name, []) if name in each.names.binds]

    def needed_by(
        self, names: Iterable[str], left_out: Collection[Statement] = ()
    ) -> list[Statement]:
        """The statements that bind these names or assign into them, and so on from there."""
        pending = [*names, ANYTHING]
        seen = set(pending)
        needed: set[Statement] = set()
        while pending:
            for statement in self._setters.get(pending.pop(), []):
                if statement not in needed and statement not in left_out:
                    needed.add(statement)
                    pending += statement.names.reads - seen
                    seen |= statement.names.reads
        return sorted(needed, key=self.positions.__getitem__)

    def rebinding_after(self, end: int) -> set[Statement]:
        """The statements to leave out so that names stay as they were at position `end`.

        These are the later ones that set a name again, and scratch work that hides a builtin.
        """
        bound, found = {ANYTHING}, set()
        for position, statement in enumerate(self.statements):
            is_scratch = not statement.names.has_definition and not statement.is_import
            hides_builtin = not vars(builtins).keys().isdisjoint(statement.names.binds)
            is_later = position > end
            if (hides_builtin and (is_scratch or is_later)) or (
                is_later and statement.sets & bound
            ):
                found.add(statement)
            else:
                bound |= statement.names.binds
        return found
