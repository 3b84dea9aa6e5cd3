"""Running a student's functions inside a study."""

import functools
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from rlgrade_core.values.base import Malformed
from rlgrade_core.values.containers import as_table
from rlgrade_core.watchdog import EndlessCall, Watchdog

Table = NDArray[np.float64]
StudentFunction = Callable[..., Any]

SECONDS_PER_CALL = 20.0

_Result = TypeVar("_Result")
_SECONDS_BETWEEN_UPDATES = 0.5


class _Status:
    """One line that says how far a study has got. It shows only while the work is slow."""

    def __init__(self) -> None:
        self.count = ""
        self.function = "the study"
        # While a student's function runs, `sys.stdout` is not the notebook's.
        self._stream = sys.stdout
        self._start = self._last_update = time.monotonic()
        self._width = 0

    def update(self) -> None:
        now = time.monotonic()
        if now - self._last_update > _SECONDS_BETWEEN_UPDATES:
            line = f"{self.count or f'Running {self.function}'} ({now - self._start:.0f} s)"
            self._width, self._last_update = max(self._width, len(line)), now
            print("\r" + line.ljust(self._width), end="", file=self._stream, flush=True)

    def wipe(self) -> None:
        if self._width:
            print("\r" + " " * self._width + "\r", end="", file=self._stream, flush=True)


# Those of the study that is running. Outside one, nothing is shown or stopped.
_status, _watchdog = _Status(), Watchdog(SECONDS_PER_CALL)


@contextmanager
def _watched(seconds: float) -> Iterator[None]:
    global _status, _watchdog
    outer, status = (_status, _watchdog), _Status()
    _status, _watchdog = status, Watchdog(seconds, status.update)
    try:
        with _watchdog:
            yield
    finally:
        status.wipe()
        _status, _watchdog = outer


def study(run: Callable[..., _Result]) -> Callable[..., _Result | None]:
    """Let a notebook run on past a study whose functions are unwritten, endless or of no use.

    The study gains the argument `seconds`, the time limit for one call of a student's function.
    """

    @functools.wraps(run)
    def guarded(*args: Any, seconds: float = SECONDS_PER_CALL, **kwargs: Any) -> _Result | None:
        try:
            with _watched(seconds):
                return run(*args, **kwargs)
        except NotImplementedError as error:
            # The innermost frame may be a prerequisite of the function that the study called.
            name = traceback.extract_tb(error.__traceback__)[-1].name
            print(f"Write {name} first, then run this cell again to see the figure.")
        except Malformed as error:
            print(error)
        except EndlessCall as error:
            print(f"{error}\nIf it is only slow, add seconds={10 * seconds:g} to the study's call.")
        return None

    return guarded


def call(function: StudentFunction, *args: object) -> Any:
    """Call a student's function on copies of the arguments, which it may change in place.

    What it prints is hidden: a line for each call or episode would bury the notebook.
    """
    name = _status.function = getattr(function, "__name__", "your function")
    try:
        return _watchdog.call(function, *map(_fresh, args))
    except EndlessCall as error:
        raise EndlessCall(f"Check {name} first. {error}") from None


def table(length: int, function: StudentFunction, *args: object) -> Table:
    """The `length` numbers that a call returns, whichever container they come in."""
    return read(function, call(function, *args), (length,))


def read(function: StudentFunction, value: object, shape: tuple[int, ...]) -> Table:
    """What `function` returned, as an array."""
    try:
        numbers: Table = as_table(value, shape)
    except Malformed as error:
        raise Malformed(f"Check {function.__name__} first: {error}") from None
    return numbers


def progress(total: int, label: str, unit: str = "runs") -> Iterator[int]:
    """`range(total)`, counted in the study's status line."""
    for done in range(total):
        _status.count = f"{label}: {done} of {total} {unit}"
        yield done
    _status.count = ""


def _fresh(argument: object) -> object:
    if isinstance(argument, np.ndarray):
        return argument.copy()
    if isinstance(argument, list):
        return [item.copy() if isinstance(item, list) else item for item in argument]
    return argument
