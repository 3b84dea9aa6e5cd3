"""What a sheet's row does to an answer's mark and comment, which others may have changed meanwhile.

This is a three-way merge, of the mark with its items and of the comment apart.
templates/marking_drafts.js does the same to a draft when its page has been written again.
"""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from rlgrade.classroom.marking.sheets import MarkAndComment


class Change(Enum):
    """How a row's mark, or its comment, stands to the present one."""

    # The two are equal, or the marker has left the row's as it was written.
    NONE = auto()
    # The marker has changed it, and the sheet had seen the present one.
    INFORMED = auto()
    # It has been taken before, and somebody has changed it since.
    CORRECTED_SINCE = auto()
    # It differs from one that the sheet had not seen.
    CONFLICT = auto()


class Merged(NamedTuple):
    """The assessment that the answer is to have, and how each half of the row stood."""

    assessment: MarkAndComment
    mark: Change
    comment: Change


def merged(
    typed: MarkAndComment,
    seen: Sequence[MarkAndComment],
    taken: Sequence[MarkAndComment | None],
    replace: bool,
) -> Merged:
    """Merges a row into the present assessment, which is the last of `taken`.

    `seen` is what the row has held before, oldest first. `taken` is what the answer has had since
    the sheet was written, with None for any that was not kept.
    """
    present = taken[-1] or MarkAndComment()
    mark = _change(typed.points, [x.points for x in seen], [x.points if x else ... for x in taken])
    comment = _change(typed.words, [x.words for x in seen], [x.words if x else ... for x in taken])
    if mark is Change.CONFLICT and not present.has_mark:
        mark = Change.INFORMED  # there is no mark to lose
    if mark in (Change.CONFLICT, Change.CORRECTED_SINCE):
        # A comment explains its own mark, so the two stay or go together.
        return Merged(typed if replace else present, mark, comment)
    keeps_comment = comment is Change.NONE or (comment is Change.CORRECTED_SINCE and not replace)
    result = present if mark is Change.NONE else typed
    result = result._replace(comment=present.comment if keeps_comment else typed.comment)
    return Merged(result, mark, comment)


def _change(typed: object, seen: Sequence[object], taken: Sequence[object]) -> Change:
    """How a typed value stands to those that its row had seen, and those taken since."""
    if typed == taken[-1]:
        return Change.NONE
    before = _without_repeats(seen)
    if before[-1:] == [typed]:
        before.pop()
    remaining = iter(before)
    if all(each in remaining for each in _without_repeats(taken)):  # a subsequence
        return Change.INFORMED
    if seen and seen[0] == typed:
        return Change.NONE
    return Change.CORRECTED_SINCE if typed in taken else Change.CONFLICT


def _without_repeats(values: Sequence[object]) -> list[object]:
    return [value for value, _ in groupby(values)]
