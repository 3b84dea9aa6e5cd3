"""Finding the line that is wrong: the one at which a small edit makes the public cases pass.

The worker makes the edits and runs them; what is expected stays here. The search is bounded by
counts of edits and of lines run, so it finds the same on every machine.
"""

from __future__ import annotations

import contextlib
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from rlgrade_kit._runtime.checking.cases import Calls, Case
from rlgrade_kit._runtime.checking.clues import Contrast
from rlgrade_kit._runtime.checking.distribution import Observation
from rlgrade_kit._runtime.running.replies import MAX_SITES, Call, Listing, Site

MOST_LINES_IN_ALL = 350_000
# For one call: at least this many lines in the first trial of an edit, and at most in further ones.
_FIRST_LINES, _FURTHER_LINES = 1_000, 60_000
_FIRST_REPEATS, _FURTHER_REPEATS = 12, 300
_BATCH = 48
# A case of more lines than this is worth a search for a quicker one.
_FEW_LINES = 400
_MOST_REPAIRS = 3


class Pointer(NamedTuple):
    """The lines to look at, and what the student reads about them."""

    lines: Sequence[int] = ()
    text: str = ""
    # The edits with which every public case passes.
    repairs: Sequence[Site] = ()
    only_calls_another: bool = False


def edited(calls: Calls, site: Site) -> Calls:
    """Calls to the function with that edit."""
    return lambda asked: calls([each._replace(edit=site.edit) for each in asked])


def point(
    cases: Sequence[Case],
    seen: Sequence[Observation],
    calls: Calls,
    contrasts: Callable[[int], Sequence[Contrast]],
    list_edits: Callable[[Call], Listing],
    is_named: bool,
) -> Pointer:
    """A mistake that `is_named` already is worth a shorter search."""
    search = _Search(cases, seen, calls, MOST_LINES_IN_ALL // (3 if is_named else 1))
    listing = list_edits(search.first.call._replace(most_lines=_FURTHER_LINES))
    found: list[tuple[int, Site]] = []
    with contextlib.suppress(_Abandoned):
        if search.first.repeats == 1 or not search.passes(search.first, None):
            found.extend(search.improvements(listing, contrasts(cases.index(search.failing[0]))))
    most = max((mended for mended, _ in found), default=0)
    best = [site for mended, site in found if mended == most]
    sites = list({(site.place, site.line): site for site in best}.values())[:2]
    is_whole = most == len(search.failing)
    if is_whole:
        text = f"One small change to {_either(sites)} makes every public case pass:"
    elif most > 1 and 2 * most >= len(search.failing):
        text = f"A small change to {_either(sites)} mends {most} of the cases, but not all:"
    else:
        return Pointer(_raised_at(seen), "", (), listing.only_calls_another)
    shown = (f"    {site.place}, line {site.line}: {site.text}" for site in sites)
    lines, repairs = [site.line for site in sites], best[: _MOST_REPAIRS * is_whole]
    return Pointer(lines, "\n".join([text, *shown]), repairs, listing.only_calls_another)


def _either(sites: Sequence[Site]) -> str:
    return "this line" if len(sites) == 1 else "either of these lines"


def _raised_at(seen: Sequence[Observation]) -> list[int]:
    """The example shows the traceback."""
    texts = (each.fault.text for each in seen if each.fault and each.fault.kind == "raised")
    return [int(each) for each in re.findall(r", line (\d{1,9}), in ", next(texts, ""))[-1:]]


class _Abandoned(Exception):
    """An edit has cost the worker its life, in a way that no count of lines could stop."""


class _Search:
    """Each edit is tried on one quick failing case, and only if that passes on the others."""

    def __init__(
        self, cases: Sequence[Case], seen: Sequence[Observation], calls: Calls, most_lines: int
    ) -> None:
        self._calls = calls
        self.failing = [case for case, each in zip(cases, seen) if not case.accepts(each)]
        self._passing = [case for case in cases if case not in self.failing]
        self.first = _repeated(self.failing[0], _FIRST_REPEATS)
        self._lines_left, self._further = most_lines, _FURTHER_LINES

    def improvements(
        self, listing: Listing, contrasts: Sequence[Contrast]
    ) -> Iterator[tuple[int, Site]]:
        """The edits that spoil no case, each with how many it mends, until some mend them all."""
        screen, usual = self._quickest(listing.lines_run, [each.case for each in contrasts])
        self._further = min(_FURTHER_LINES, 8 * _FIRST_LINES + 30 * listing.lines_run)
        allowed = _FIRST_LINES + 4 * usual * (usual <= _FURTHER_LINES)
        size = max(1, min(_BATCH, _BATCH * 4 * _FIRST_LINES // allowed))
        sites, n_whole = listing.sites[:MAX_SITES], 0
        for batch in (sites[start : start + size] for start in range(0, len(sites), size)):
            if n_whole or self._lines_left <= 0:
                return
            for site, seen in zip(batch, self._observe(screen, batch, allowed)):
                if n_whole < _MOST_REPAIRS and screen.accepts(seen) and self._lines_left > 0:
                    mended = self._mended(site) if self.passes(self.first, site) else 0
                    n_whole += mended == len(self.failing)
                    yield mended, site

    def _quickest(self, usual: int, contrasts: list[Case]) -> tuple[Case, int]:
        """The failing case that takes the fewest lines, and their number."""
        quickest = self.first
        for case in (each for each in [*self.failing[1:4], *contrasts] if each.repeats == 1):
            if _FEW_LINES < usual <= _FURTHER_LINES:
                before = self._lines_left
                (seen,) = self._observe(case, [None], usual)
                if not seen.fault and not case.accepts(seen):
                    quickest, usual = case, before - self._lines_left
        return quickest, usual

    def _mended(self, site: Site) -> int:
        quick = [case for case in self._passing if not case.extreme]
        if not all(self.passes(case, site) for case in quick):
            return 0
        mended = sum(self.passes(case, site) for case in self.failing if not case.extreme)
        if mended < sum(not case.extreme for case in self.failing):
            return mended
        if not all(self.passes(case, site) for case in self._passing if case.extreme):
            return 0
        return mended + sum(self.passes(case, site) for case in self.failing if case.extreme)

    def passes(self, case: Case, site: Site | None) -> bool:
        """A large case that it cannot finish within the budget does not count against it."""
        case = _repeated(case, _FURTHER_REPEATS)
        is_large = bool(case.extreme or case.lecture)
        (seen,) = self._observe(case, [site], _FURTHER_LINES // 4 if is_large else self._further)
        is_unfinished = seen.fault and seen.fault.exception == "OutOfLines"
        return case.accepts(seen) or bool(is_unfinished and is_large)

    def _observe(self, case: Case, sites: Sequence[Site | None], most: int) -> list[Observation]:
        asked = [case.call._replace(edit=site and site.edit, most_lines=most) for site in sites]
        replies = self._calls(asked)
        seen = list(map(case.read, replies))
        self._lines_left -= sum(reply.lines_run for reply in replies)
        if any(each.was_fatal for each in seen):
            raise _Abandoned
        return seen


def _repeated(case: Case, most: int) -> Case:
    return replace(case, repeats=min(case.repeats, most), heavy=False)
