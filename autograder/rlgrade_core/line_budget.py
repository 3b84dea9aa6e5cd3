"""A limit on student code that counts lines, not seconds, and so is the same on every machine."""

from __future__ import annotations

import sys
from collections.abc import Container
from types import FrameType
from typing import Any


class OutOfLines(BaseException):
    """The budget is used up."""


class LineBudget:
    """A context in which code from these `places` may run `most` lines, each time it is entered."""

    def __init__(self, places: Container[str], most: int) -> None:
        self._places = places
        self.most = most
        self.used = self._limit = 0

    @property
    def is_used_up(self) -> bool:
        return self.used > self._limit

    def __enter__(self) -> None:
        self._limit = self.used + self.most
        self._before = sys.gettrace()
        sys.settrace(self._enter_frame)

    def __exit__(self, *_: object) -> None:
        sys.settrace(self._before)

    def _enter_frame(self, frame: FrameType, event: str, argument: Any) -> Any:
        is_counted = frame.f_code.co_filename in self._places
        return self.count(frame, event, argument) if is_counted else None

    def count(self, frame: FrameType, event: str, argument: Any) -> Any:
        """The trace function of a counted frame. Raises OutOfLines once the budget is used up."""
        self.used += 1
        if self.is_used_up:
            raise OutOfLines
        return self.count
