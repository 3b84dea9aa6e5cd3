"""The worker's side of following a wrong number back to the line that computes it."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping
from itertools import islice
from types import FrameType
from typing import Any

import numpy as np

from rlgrade_core.line_budget import LineBudget, OutOfLines

# Of one variable, so many numbers are looked at, and so deep.
_MOST_NUMBERS, _DEPTH = 300, 4

Line = tuple[str, int]


class Origin(LineBudget):
    """A budget that ends the call once one of the `wanted` numbers has been computed.

    `found` then has that line, after the one that last computed a number which it reads.
    """

    def __init__(self, lines: Mapping[str, list[str]], most: int, wanted: Collection[float]):
        super().__init__(lines, most)
        self._lines, self._wanted = lines, set(wanted)
        self._known: set[float] = set()
        # The line that each frame is in, and those that gave its variables a new number.
        self._running: dict[FrameType, Line] = {}
        self._computed: list[tuple[FrameType, str, Line]] = []
        self.found: list[Line] = []

    def count(self, frame: FrameType, event: str, argument: Any) -> Any:
        if event == "call":
            self._known.update(*map(_numbers, frame.f_locals.values()))
        elif line := self._running.get(frame):
            self._look_back(frame, line, argument if event == "return" else None)
        if event == "line":
            self._running[frame] = frame.f_code.co_filename, frame.f_lineno
        return super().count(frame, event, argument)

    def _look_back(self, frame: FrameType, line: Line, returned: Any) -> None:
        """Note the new numbers that the line which has just run has computed."""
        names = re.findall(r"\w+", self._lines[line[0]][line[1] - 1])
        held = {name: value for name, value in frame.f_locals.items() if name in names}
        for name, value in [*held.items(), ("", returned)]:
            new = set(_numbers(value)) - self._known
            self._known |= new
            if new & self._wanted:
                read = [at for f, each, at in self._computed if f is frame and each in names]
                self.found = [*[at for at in read if at != line][-1:], line]
                raise OutOfLines
            if not all(each.is_integer() for each in new):  # counts and zeros say little
                # A single number is more likely than a table to be the one that is read.
                if isinstance(value, (float, np.floating)):
                    self._computed.append((frame, name, line))
                else:
                    self._computed.insert(0, (frame, name, line))


def _numbers(value: Any) -> Iterator[float]:
    """The first floats within a value, its items and its attributes."""

    def within(value: Any, depth: int) -> Iterator[float]:
        if isinstance(value, (float, np.floating)):
            yield float(value)
        elif depth:
            value = getattr(value, "__dict__", None) or value
            items = value.values() if isinstance(value, dict) else value
            items = items.flat if isinstance(items, np.ndarray) else items
            if isinstance(value, (dict, list, tuple, np.ndarray)):
                for item in islice(items, _MOST_NUMBERS):
                    yield from within(item, depth - 1)

    return islice(within(value, _DEPTH), _MOST_NUMBERS)
