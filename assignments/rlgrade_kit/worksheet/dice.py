"""Draws that depend on a text alone, and so are alike on every platform and Python version."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


class HashDice:
    """Random choices that follow from SHA-256 of a `seed`."""

    def __init__(self, seed: str) -> None:
        self._state = seed.encode("utf-8", "backslashreplace")

    def below(self, limit: int) -> int:
        self._state = hashlib.sha256(self._state).digest()
        return int.from_bytes(self._state, "big") % limit

    def pick(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        left = list(items)
        return [left.pop(self.below(size)) for size in range(len(left), 0, -1)]
