"""The judge's side of a stand-in: the reference's answer to arguments that a student chose."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable
from types import FrameType
from typing import Any

import numpy as np

from rlgrade.grading.arguments import AXES, episodes_in
from rlgrade.exercise.chance import as_answer
from rlgrade.exercise.groups import Exercise
from rlgrade_kit import Episode, Step
from rlgrade_kit._runtime.values.answers import Answer

_ANSWER_SECONDS = 2
_MAX_STATES_OR_ACTIONS = {"n_states": 200, "n_actions": 20}
_COUNTS = ("n_states", "n_actions", "max_sweeps", "n", "n_draws")


def reference_answer(exercise: Exercise, values: Any) -> Answer | None:
    """None if the arguments make no sense, or would keep the judge busy."""
    try:
        given = dict(zip(exercise.parameters, values, strict=True))
        arguments = {name: _argument(name, value) for name, value in given.items()}
        for name in (name for name, value in arguments.items() if isinstance(value, dict)):
            arguments[name] = _filled(arguments[name], episodes_in(arguments))
        with np.errstate(all="ignore"):
            return as_answer(_in_time(exercise.reference, [*arguments.values()]), exercise.outputs)
    except Exception:
        return None


def _argument(name: str, value: Any) -> Any:
    if name == "episodes":
        return [_argument("episode", each) for each in value]
    if name == "episode":
        return [
            Step(_index(s), _index(a), float(r), n if n is None else _index(n))
            for s, a, r, n in value
        ]
    if name in AXES and isinstance(value, list):
        if value[:1] == ["dict"]:
            return {_index(key): float(each) for key, each in value[1:] if key is not None}
        return np.array(value, dtype=float)
    if name in _COUNTS:
        if value > _MAX_STATES_OR_ACTIONS.get(name, value):
            raise ValueError(name)
        return int(value)
    if isinstance(value, list):
        return value[1] if value[:1] == ["text"] else [float(each) for each in value]
    return value if value is None else float(value)


def _index(value: float) -> int:
    if not 0 <= value <= _MAX_STATES_OR_ACTIONS["n_states"]:
        raise ValueError(value)
    return int(value)


def _filled(table: dict[int, float], episodes: list[Episode]) -> Any:
    """A dict may leave out states."""
    states = [state or 0 for each in episodes for step in each for state in (step[0], step[3])]
    return np.array([table.get(state, 0.0) for state in range(1 + max([*table, *states]))])


def _in_time(function: Callable[..., Any], arguments: list[Any]) -> Any:
    end = time.monotonic() + _ANSWER_SECONDS

    def watch(frame: FrameType, event: str, argument: Any) -> None:
        if time.monotonic() > end:
            raise TimeoutError

    before = sys.getprofile()
    sys.setprofile(watch)
    try:
        return function(*arguments)
    finally:
        sys.setprofile(before)
