"""An exception in a few lines, with only the student's own frames."""

from __future__ import annotations

import traceback
from collections.abc import Iterable, Mapping
from itertools import groupby
from types import FrameType

_MAX_FRAMES = 4
_HINTS = {
    MemoryError: "It used more memory than the limit allows.",
    RecursionError: "It recursed too deeply: does the recursion always end?",
    EOFError: "Nobody can answer input() while code is being checked.",
    SystemExit: "It called exit() where it should return.",
}


def own_frames(
    frames: Iterable[tuple[FrameType, int]], lines: Mapping[str, list[str]]
) -> list[str]:
    """`lines` holds the student's text by place."""
    found = []
    for frame, number in frames:
        place, function = frame.f_code.co_filename, frame.f_code.co_name
        if number and number <= len(lines.get(place, ())):
            text = lines[place][number - 1].strip()[:120]
            found.append(f"{place}, line {number}, in {function}:\n    {text}")
    return [text for text, _ in groupby(found)][-_MAX_FRAMES:]


def describe(
    error: BaseException, lines: Mapping[str, list[str]], failures: Mapping[str, str]
) -> str:
    """`failures` tells, by name, why a statement that should have bound it did not."""
    try:
        message = str(error)[:400]
    except Exception:
        message = ""
    parts = own_frames(traceback.walk_tb(error.__traceback__), lines)
    parts.append(f"{type(error).__name__}: {message}".removesuffix(": "))
    parts += [hint for kind, hint in _HINTS.items() if isinstance(error, kind)]
    if isinstance(error, (NameError, ImportError, AttributeError)):
        parts += [failures[name] for name in message.split("'") if name in failures][:1]
    return "\n".join(parts)
