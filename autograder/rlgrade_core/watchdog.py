"""Stopping an endless loop in code that runs in the student's own process, as in a notebook."""

from __future__ import annotations

import ctypes
import io
import linecache
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from typing import Any, NamedTuple

from rlgrade_core import OWN_PACKAGES

_SECONDS_BETWEEN_LOOKS = 0.05
# Each number or tuple is a block, so this is some hundreds of megabytes.
_MOST_NEW_BLOCKS = 8_000_000
_MOST_PRINTED = 4000
_MOST_FRAMES = 4


class EndlessCall(Exception):
    """A call was stopped. The message says why, and where it had got to."""


class _Interrupt(BaseException):
    """Raised inside the call that is to stop, where `except Exception` does not catch it."""


class _Prints(io.StringIO):
    """Keeps only the start of what is printed, since an endless loop may print without end."""

    def write(self, text: str) -> int:
        room = _MOST_PRINTED - self.tell()
        if room >= 0:
            super().write(text if len(text) <= room else text[:room] + "... (cut)\n")
        return len(text)


class _Call(NamedTuple):
    """A call that is under way."""

    thread: int
    deadline: float


class Watchdog:
    """While it is entered, it stops any `call` that takes over `seconds` or fills the memory.

    It uses a thread, because Windows has no alarm signal and counting lines slows a study down.
    That thread calls `meanwhile` many times a second.
    """

    def __init__(self, seconds: float, meanwhile: Callable[[], None] = lambda: None) -> None:
        self.seconds = seconds
        self._meanwhile = meanwhile
        # The start of what the last call printed.
        self.printed = ""
        self._call: _Call | None = None
        self._reason = ""

    def __enter__(self) -> Watchdog:
        self._is_done = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._is_done.set()
        self._thread.join()

    def call(self, function: Callable[..., Any], *arguments: Any) -> Any:
        """What the function returns. Raises EndlessCall if it has to be stopped."""
        prints = _Prints()
        try:
            with redirect_stdout(prints), redirect_stderr(prints):
                try:
                    self._call = _Call(threading.get_ident(), time.monotonic() + self.seconds)
                    return function(*arguments)
                finally:
                    self._call = None
        except _Interrupt as interrupt:
            lines = [f"It was stopped {self._reason}. Is there a loop that never ends?"]
            lines += _whereabouts(interrupt)
        finally:
            self.printed = prints.getvalue()
        # Outside the handler, so that the stopped call's frames and all that they hold are freed.
        raise EndlessCall("\n".join(lines))

    def _watch(self) -> None:
        watched, blocks_at_first = None, 0
        while not self._is_done.wait(_SECONDS_BETWEEN_LOOKS):
            self._meanwhile()
            call, blocks = self._call, sys.getallocatedblocks()
            if call is None or call is not watched:
                watched, blocks_at_first = call, blocks
            elif blocks - blocks_at_first > _MOST_NEW_BLOCKS:
                self._interrupt(call, "because it was filling the memory")
            elif time.monotonic() > call.deadline:
                self._interrupt(call, f"after {self.seconds:g} s")

    def _interrupt(self, call: _Call, reason: str) -> None:
        """Raise in the call's thread. Each look repeats this, as a bare `except:` may catch it."""
        self._reason = reason
        thread, exception = ctypes.c_ulong(call.thread), ctypes.py_object(_Interrupt)
        if self._call is call:
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, exception)


def _whereabouts(interrupt: _Interrupt) -> list[str]:
    """The lines of the student's own code that were running."""
    found = []
    for frame, number in traceback.walk_tb(interrupt.__traceback__):
        package = str(frame.f_globals.get("__name__")).partition(".")[0]
        if package not in {*OWN_PACKAGES, "numpy", "scipy", *sys.stdlib_module_names}:
            # Python gives no line for the jump back to the start of some loops.
            where = f"line {number} of its cell or file" if number else "the end of a loop"
            text = linecache.getline(frame.f_code.co_filename, number or 0).strip()
            found.append(f"  {frame.f_code.co_name}, {where}: {text}".removesuffix(": "))
    return ["It had got to:", *found[-_MOST_FRAMES:]] if found else []
