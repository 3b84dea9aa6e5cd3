"""The names in a Canvas download: `<name>[_LATE]_<user id>_<attachment id>_<file>`.

A group's name may end in a number and a file's may begin with one, so `team_1_502_9002_hw.py` has
two readings. There is no third, as Canvas removes `_<number>_` from inside a name.
"""

from __future__ import annotations

import re
import statistics
from collections.abc import Collection
from typing import NamedTuple

_AFTER_NAME = (
    r"_??(?P<late>(?<![^_])(?:LATE|late)_)?(?<![^_])(?P<id>\d+|anon_[A-Za-z0-9]{5})_"
    r"(?:(?P<attachment>\d+)_(?P<file>.+)|(?P<page>(?:text|link)\.html))"
)
_FIRST_READING = re.compile(r"(?P<name>.*?)" + _AFTER_NAME)
_GROUP_NUMBER_DIGITS = 2


class CanvasFile(NamedTuple):
    """One reading of a name. `other_user` is that of another, which could not be ruled out."""

    name: str
    user: str
    attachment: int
    own_name: str
    is_late: bool
    other_user: str = ""


def canvas_files(names: list[str], users: Collection[str]) -> dict[str, CanvasFile]:
    """Those of the names that are Canvas's. `users` are the ids in its gradebook, if known."""
    readings = {name: found for name in names if (found := _readings(name))}
    for name, found in readings.items():
        readings[name] = [each for each in found if each.user in users] or found
    sure = [found[0] for found in readings.values() if len(found) == 1]
    usual = [statistics.median(each) for each in zip(*map(_digits, sure))]

    def likelier(first: CanvasFile, second: CanvasFile) -> CanvasFile:
        """The one whose ids are as long as the others'; or else a short number is a group's."""
        one, other = (sum(abs(a - b) for a, b in zip(_digits(x), usual)) for x in (first, second))
        is_group = len(first.user) <= _GROUP_NUMBER_DIGITS < min(_digits(second))
        if other < one or (other == one and is_group):
            first, second = second, first
        return first._replace(other_user=second.user)

    return {name: likelier(*found) if found[1:] else found[0] for name, found in readings.items()}


def _readings(name: str) -> list[CanvasFile]:
    first = _FIRST_READING.fullmatch(name)
    if not first:
        return []
    longer_name = rf"(?P<name>.{{{first.end('id')}}})"
    is_open = first["id"].isdigit() and not first["late"]
    second = re.fullmatch(longer_name + _AFTER_NAME, name) if is_open else None
    return [
        CanvasFile(
            m["name"], m["id"], int(m["attachment"] or 0), m["file"] or m["page"], bool(m["late"])
        )
        for m in (first, second)
        if m
    ]


def _digits(file: CanvasFile) -> tuple[int, int]:
    return len(file.user), len(str(file.attachment))
