"""The line to look at: where a small edit helps, or else where a wrong number arises."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol

from rlgrade_kit._runtime.checking.cases import Calls, Case
from rlgrade_kit._runtime.checking.clues import Contrast
from rlgrade_kit._runtime.checking.diagnosis import Hypothesis
from rlgrade_kit._runtime.checking.distribution import Observation
from rlgrade_kit._runtime.checking.edit_search import (
    FURTHER_LINES,
    MOST_REPAIRS,
    Abandoned,
    EditSearch,
)
from rlgrade_kit._runtime.checking.isolation import wrong_numbers
from rlgrade_kit._runtime.running.replies import Call, Listing, Site

# Lines in all, by the number of names. A named bug needs less help; no one edit mends three.
_LINES_BY_NAMES = (350_000, 120_000, 120_000, 0, 0)
# Following numbers is slow.
_TRACED_LINES, _TRACED_CASES = 3_000, 2
_ORIGIN = (
    "A wrong entry gets its number here. The cause may be here, earlier, or in where it is put:"
)


class Inspector(Protocol):
    """What looks into the code of the loaded function."""

    def list_edits(self, call: Call) -> Listing: ...

    def find_origin(self, call: Call, numbers: Sequence[float]) -> Sequence[Site]: ...


class Pointer(NamedTuple):
    """The lines to look at, and what the student reads about them."""

    lines: Sequence[int] = ()
    text: str = ""
    # The edits with which every public case passes.
    repairs: Sequence[Site] = ()
    only_calls_another: bool = False
    # The one known mistake that an edit leaves behind, if any.
    remaining: Sequence[Any] = ()


def edited(calls: Calls, site: Site) -> Calls:
    """Calls to the function with that edit."""
    return lambda asked: calls([each._replace(edit=site.edit) for each in asked])


def point(
    cases: Sequence[Case],
    seen: Sequence[Observation],
    calls: Calls,
    contrasts: Callable[[int], Sequence[Contrast]],
    inspector: Inspector,
    singles: Sequence[Hypothesis],
    n_named: int,
) -> Pointer:
    """`n_named` mistakes account for all that is wrong, or else `singles` may be beside the bug."""
    search = EditSearch(cases, seen, calls, _LINES_BY_NAMES[n_named])
    listing = inspector.list_edits(search.first.call._replace(most_lines=FURTHER_LINES))

    def pointer(sites: Sequence[Site], text: str, **more: Any) -> Pointer:
        return _showing(sites, text)._replace(only_calls_another=listing.only_calls_another, **more)

    found: list[tuple[int, Site]] = []
    with contextlib.suppress(Abandoned):
        if search.first.repeats == 1 or not search.passes(search.first, None):
            varied = contrasts(cases.index(search.failing[0]))
            found.extend(search.improvements(listing, varied, 1 if n_named else 2))
    most = max((mended for mended, _ in found), default=0)
    best = [site for mended, site in found if mended == most]
    if most == len(search.failing):
        text = "One small change to {} makes every public case pass:"
        return pointer(best, text, repairs=best[:MOST_REPAIRS])
    if any(each.was_fatal for each in seen):
        # The cases after it were never run, so any edit that ends the loop seems to mend some.
        call = next(case.call for case, each in zip(cases, seen) if each.was_fatal)
        if call != search.failing[0].call:
            listing = inspector.list_edits(call._replace(most_lines=FURTHER_LINES))
        return pointer(listing.loops, "This loop goes on and on:")
    leaving: list[tuple[Site, Hypothesis]] = []
    with contextlib.suppress(Abandoned):
        leaving.extend(search.leaving_one_of(singles))
    if len({each.ids[0] for _, each in leaving}) == 1:
        text = f"After a small change to {{}}, only [{leaving[0][1].ids[0]}] is left:"
        return pointer([site for site, _ in leaving], text, remaining=[leaving[0][1]])
    if most > 1 and (not n_named or 2 * most >= len(search.failing)):
        return pointer(best, f"A small change to {{}} mends {most} of the cases, but not all:")
    return Pointer(_raised_at(seen), only_calls_another=listing.only_calls_another)


def origin(cases: Sequence[Case], seen: Sequence[Observation], inspector: Inspector) -> Pointer:
    """Where a wrong number is first computed. A lecture's round ones arise in too many ways."""
    wrong = [
        (case.call._replace(most_lines=_TRACED_LINES), numbers)
        for case, each in zip(cases, seen)
        if not case.lecture and (numbers := wrong_numbers(case, each))
    ]
    for sites in filter(None, (inspector.find_origin(*each) for each in wrong[:_TRACED_CASES])):
        return _showing(sites, _ORIGIN)
    return Pointer()


def _showing(sites: Sequence[Site], text: str) -> Pointer:
    """`text` may have a place for "this line"."""
    sites = list({(site.place, site.line): site for site in sites}.values())[:2]
    heading = text.replace("{}", "this line" if len(sites) == 1 else "either of these lines")
    shown = (f"    {site.place}, line {site.line}: {site.text}" for site in sites)
    return Pointer([site.line for site in sites], "\n".join([heading, *shown]) * bool(sites))


def _raised_at(seen: Sequence[Observation]) -> list[int]:
    """The example shows the traceback."""
    texts = (each.fault.text for each in seen if each.fault and each.fault.kind == "raised")
    return [int(each) for each in re.findall(r", line (\d{1,9}), in ", next(texts, ""))[-1:]]
