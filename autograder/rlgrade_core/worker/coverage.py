"""What one run of some code shows about which of its edits are worth trying."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from numbers import Integral, Real
from types import FrameType
from typing import Any

from rlgrade_core.line_budget import LineBudget
from rlgrade_core.mutator.edit import Edit, Kind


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
        self.visits[line] += 1 if event == "line" else 0  # any event notes the line as reached
        if line in self._loops:
            self.last_loop = [line]
        if self.visits[line] < 4 or event == "return":
            for name, value in frame.f_locals.items():
                self.sorts[name].add(_sort_of(value))
        return super().count(frame, event, argument)

    def suits(self, edit: Edit, place: str) -> bool:
        """Whether the edit is on a line that ran, and puts like in place of like."""
        has_run = edit.kind is Kind.STATEMENT_ADDED or (place, edit.line) in self.visits
        return has_run and self.are_alike(edit.names)

    def are_alike(self, names: tuple[str, ...]) -> bool:
        """Whether the values that were seen suit the `names` of an edit.

        A factor must have been a float, a variable in place of a number must have been a number,
        and one in place of another variable must have held the same sort of value.
        """
        if len(names) == 1:
            return Real in self.sorts[names[0]]
        if len(set(names)) == 1:
            return bool(self.sorts[names[0]] & {Real, Integral})
        return not names or not self.sorts[names[0]].isdisjoint(self.sorts[names[1]])


def _sort_of(value: Any) -> Any:
    if isinstance(value, Real):
        return Integral if isinstance(value, Integral) else Real
    return list if hasattr(value, "__getitem__") and not isinstance(value, tuple) else type(value)
