"""A right version of a course's own function, for follow-through credit.

Its arguments are not the exercise's, so the judge answers by the course's solution.
"""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from typing import Any

import numpy as np

from rlgrade_core.values.literals import NotLiteral, as_data, from_data


class SolutionStandIn:
    """A function that asks the judge for each answer. Where that cannot be done, `own` answers."""

    def __init__(self, own: Any, ask: Callable[[Any], Any]) -> None:
        self._own, self._ask = own, ask

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        answer = None
        with contextlib.suppress(NotLiteral):
            answer = self._ask(as_data([args, kwargs]))
        if answer is None:
            return self._own(*args, **kwargs)
        result, afterwards = from_data(answer)
        for argument, changed in zip([*args, *kwargs.values()], afterwards):
            _update(argument, changed)
        return result


def _update(argument: Any, changed: Any) -> None:
    """Make in an argument the changes that the solution made in its copy."""
    if isinstance(argument, (np.ndarray, dict, list)) and as_data(argument) != as_data(changed):
        if isinstance(argument, dict):
            argument.clear()
            argument.update(changed)
        else:
            argument[:] = changed
