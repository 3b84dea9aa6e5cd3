"""Running a student's functions inside a study."""

import functools
import io
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr, redirect_stdout
from typing import Any, ParamSpec, TypeVar

import numpy as np
from numpy.typing import NDArray

from rlgrade_kit._runtime.values.base import Malformed
from rlgrade_kit._runtime.values.containers import as_table

Table = NDArray[np.float64]
StudentFunction = Callable[..., Any]

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")
_SECONDS_BETWEEN_UPDATES = 0.5


def study(run: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result | None]:
    """Let a notebook run on past a study whose functions are unwritten or give no usable answer."""

    @functools.wraps(run)
    def guarded(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result | None:
        try:
            return run(*args, **kwargs)
        except NotImplementedError as error:
            # The innermost frame may be a prerequisite of the function that the study called.
            name = traceback.extract_tb(error.__traceback__)[-1].name
            print(f"Write {name} first, then run this cell again to see the figure.")
        except Malformed as error:
            print(error)
        return None

    return guarded


def call(function: StudentFunction, *args: object) -> Any:
    """Call with fresh copies, because a student may change arguments in place."""
    # A line or a progress bar for each call or episode would bury the notebook.
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        return function(*map(_fresh, args))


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
    """`range(total)`, with a counter that shows only while the work is slow."""
    line = ""
    last_update = time.monotonic()
    try:
        for done in range(total):
            if time.monotonic() - last_update > _SECONDS_BETWEEN_UPDATES:
                line = f"{label}: {done} of {total} {unit}"
                print("\r" + line, end="", flush=True)
                last_update = time.monotonic()
            yield done
    finally:
        if line:
            print("\r" + " " * len(line) + "\r", end="", flush=True)


def _fresh(argument: object) -> object:
    if isinstance(argument, np.ndarray):
        return argument.copy()
    if isinstance(argument, list):
        return [item.copy() if isinstance(item, list) else item for item in argument]
    return argument
