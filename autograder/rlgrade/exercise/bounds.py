"""A limit on the CPU time of the course's own code, which runs in the judge's process."""

from __future__ import annotations

import signal
import threading
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

T = TypeVar("T")


class TooSlow(Exception):
    """A draw, a reference or a model did not end."""


def _stop(*_: Any) -> None:
    raise TooSlow


@cache
def _install() -> None:
    signal.signal(signal.SIGVTALRM, _stop)


def bounded(seconds: float, function: Callable[..., T], *arguments: Any) -> T:
    """Call a function, and raise TooSlow once it has used so many CPU seconds.

    Windows has no timer, nor has any thread but the main one. There the call has no limit.
    """
    if (
        not hasattr(signal, "setitimer")
        or threading.current_thread() is not threading.main_thread()
    ):
        return function(*arguments)
    _install()
    # It goes on ringing, in case the code catches the first.
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds, 0.1)
    try:
        return function(*arguments)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
