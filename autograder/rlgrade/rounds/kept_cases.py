"""Keeping a suite's cases and answers in the cache, so that they are made only once."""

from __future__ import annotations

import contextlib
import io
import pickle
from typing import Any

from rlgrade import cache
from rlgrade.exercise.groups import Group
from rlgrade.exercise.suite import Recipe, Suite
from rlgrade_core.step import Step


def keep(suite: Suite, key: str) -> None:
    """Fill the suite from the cache. If its cases are not there, make them now, and store them."""
    shared = _shared_by_cases(suite.recipe)
    if stored := cache.load("cases", key):
        suite.public_cases, suite.twins, suite.hidden = _Reader(stored, shared).load()
        return
    # A case that cannot be made fails again when it is needed, and is reported there.
    with contextlib.suppress(Exception):
        file = io.BytesIO()
        _Writer(file, shared).dump([suite.public_cases, suite.twins, suite.hidden])
        cache.store("cases", key, file.getvalue())


def _shared_by_cases(recipe: Recipe) -> list[Any]:
    """The parts of an exercise that its cases refer to. They may hold functions."""
    events = [each.events for each in recipe.groups if isinstance(each, Group) and each.events]
    types = [*recipe.types.values(), *recipe.hidden_types.values()]
    return [*recipe.outputs, *recipe.answers, *types, *events]


class _Shared:
    """In a pickle, `_Shared(position)` stands for the shared object at that position."""


class _Writer(pickle.Pickler):
    """Writes cases without the `shared` objects. It takes half as long as `persistent_id` would."""

    def __init__(self, file: io.BytesIO, shared: list[Any]) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self._positions = {id(each): position for position, each in enumerate(shared)}

    def reducer_override(self, value: Any) -> Any:
        if type(value) is Step:
            return Step, value[:]  # there are tens of thousands, and the usual way is slow
        if id(value) in self._positions:
            return _Shared, (self._positions[id(value)],)
        return NotImplemented


class _Reader(pickle.Unpickler):
    """Reads cases, and puts the `shared` objects back."""

    def __init__(self, stored: bytes, shared: list[Any]) -> None:
        super().__init__(io.BytesIO(stored))
        self._shared = shared

    def find_class(self, module: str, name: str) -> Any:
        found = super().find_class(module, name)
        return self._shared.__getitem__ if found is _Shared else found
