"""All that student code could take a seed from, replaced by streams that follow our own seed.

So the same upload gets the same score, however it makes its generators. This is no defence: code
that wants real entropy can still find some, and gains only a score that varies.
"""

from __future__ import annotations

import datetime
import gc
import os
import random
import sys
import time
from collections.abc import Callable
from itertools import compress
from typing import Any

import numpy as np
import numpy.random

from rlgrade_core.worker.packages import seed_torch

_SECOND = 10**9
# Loading is dated here, and each call up to ten years earlier, so that a deadline that is set at
# import never passes.
_LOADING_TIME = 1_750_000_000 * _SECOND
_CALL_TIMES = range(_LOADING_TIME - 300_000_000 * _SECOND, _LOADING_TIME - 10_000_000 * _SECOND)
# About one sweep of a small table, so a loop that watches the clock runs about as long as it would.
_NANOSECONDS_PER_READING = (50_000, 150_000)
_CLOCKS = ("time", "monotonic", "perf_counter", "process_time", "thread_time")
# Higher than any that Linux or macOS gives out.
_PROCESS_ID = 5_000_001
# Seeding more than this for every call would be slow, so they are left to run on.
_MOST_LASTING_GENERATORS = 100

# Held here, since student code may assign to these names.
_seed_python_generator, _seed_numpy = random.Random.seed, np.random.seed
_python_generator: random.Random = vars(random)["_inst"]
_numpy_generator = vars(np.random)["get_bit_generator"]()


class _Clock:
    """A clock that moves only when it is read, or told to."""

    def __init__(self) -> None:
        self.now = _LOADING_TIME

    def nanoseconds(self) -> int:
        self.now += _system.randint(*_NANOSECONDS_PER_READING)
        return self.now

    def seconds(self) -> float:
        return self.nanoseconds() / _SECOND


_clock = _Clock()
# Stands in for the system's entropy, and for the jitter of its clock.
_system = random.Random(0)
# The generators that loading left behind, each with a number that tells it from the others.
_lasting: list[tuple[Any, int]] = []


def start_loading(seed: int) -> None:
    """Seed every source for the student's top-level code."""
    _lasting.clear()
    _seed_shared_sources(random.Random(seed))
    _clock.now = _LOADING_TIME + _system.randrange(1_000_000 * _SECOND)


def finish_loading() -> None:
    """Find generators such as a global `RNG`, which would carry state from one case to the next."""
    ours = (_system, _python_generator, _numpy_generator)
    objects = gc.get_objects()
    kinds = set(filter(_is_generator, set(map(type, objects))))
    generators = compress(objects, map(kinds.__contains__, map(type, objects)))
    found = [each for each in generators if each not in ours]
    if len(found) <= _MOST_LASTING_GENERATORS:
        for each in found:
            is_python = isinstance(each, random.Random)
            _lasting.append((each, each.getrandbits(64) if is_python else each.random_raw()))


def _is_generator(kind: type) -> bool:
    return kind is random.Random or kind.__base__ is np.random.BitGenerator


def start_case(seeds: random.Random) -> None:
    """Put every source in a state that depends on `seeds` alone."""
    _seed_shared_sources(seeds)
    _clock.now = seeds.choice(_CALL_TIMES)
    shared = seeds.getrandbits(64)
    for generator, own in _lasting:
        if isinstance(generator, random.Random):
            _seed_python_generator(generator, shared ^ own)
        else:
            generator.state = type(generator)(shared ^ own).state


def start_call() -> None:
    """Let over a second pass, so that `int(time.time())` is a new seed in each call."""
    _clock.now += _SECOND + _system.getrandbits(30)


def _seed_shared_sources(seeds: random.Random) -> None:
    for generator in (_system, _python_generator):
        _seed_python_generator(generator, seeds.getrandbits(64))
    seed = seeds.getrandbits(32)
    _seed_numpy(seed)
    seed_torch(seed + 1)  # it has numpy's algorithm, so the same seed would repeat numpy's draws


def replace_system_sources(is_students_place: Callable[[str], bool]) -> None:
    """Replace the system's entropy, clocks and process id for good. Only a worker may do this."""
    _replace_random_bytes()
    _replace_clocks()
    _replace_datetime(is_students_place)
    _replace_process_id()


def _replace_random_bytes() -> None:
    """Replace what `SystemRandom`, `secrets`, `uuid4` and numpy's unseeded generators read."""

    def urandom(size: int, flags: int = 0) -> bytes:
        return _system.randbytes(size)

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        _seed_python_generator(self, _system.getrandbits(128) if a is None else a, version)

    vars(os).update({name: urandom for name in ("urandom", "getrandom") if hasattr(os, name)})
    random.Random.seed = seed  # type: ignore[method-assign]
    vars(random).update(_urandom=urandom, seed=_python_generator.seed)


def _replace_clocks() -> None:
    really_sleep = time.sleep

    def sleep(seconds: float) -> None:
        really_sleep(seconds)
        _clock.now += int(seconds * _SECOND)

    vars(time)["sleep"] = sleep
    for name in _CLOCKS:
        vars(time).update({name: _clock.seconds, f"{name}_ns": _clock.nanoseconds})


def _replace_datetime(is_students_place: Callable[[str], bool]) -> None:
    """Give student code a `datetime` on the seeded clock.

    Libraries keep the real class, since compiled ones such as pandas cannot extend another.
    """
    real = vars(datetime).pop("datetime")

    class SeededDatetime(real):  # type: ignore[misc, valid-type]
        @classmethod
        def now(cls, tz: Any = None) -> Any:
            return cls.fromtimestamp(_clock.seconds(), tz)

        @classmethod
        def utcnow(cls) -> Any:
            return cls.now(datetime.timezone.utc).replace(tzinfo=None)

    def missing_attribute(name: str) -> Any:
        if name != "datetime":
            raise AttributeError(f"module 'datetime' has no attribute {name!r}")
        return SeededDatetime if is_students_place(sys._getframe(1).f_code.co_filename) else real

    vars(datetime)["__getattr__"] = missing_attribute


def _replace_process_id() -> None:
    """Make `os.getpid()` a constant, and let `os.kill` understand it."""
    real_id, really_kill = os.getpid(), os.kill

    def kill(process: int, signal: int) -> None:
        really_kill(real_id if process == _PROCESS_ID else process, signal)

    vars(os).update(getpid=lambda: _PROCESS_ID, kill=kill)
