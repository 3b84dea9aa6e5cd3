"""The lines to look at: those of the account's edits, or else where the error shows."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from rlgrade_core.account.bugs import Account, Finding, Source
from rlgrade_core.account.code import Inspector
from rlgrade_core.account.comparison import MOST_LINES, Comparison
from rlgrade_core.cases.case import Case
from rlgrade_core.line_budget import OutOfLines
from rlgrade_core.replies import Site

# Following a number is slow, so it is done for only so many lines, on so many cases.
_TRACED_LINES, _TRACED_CASES = 3_000, 2
_MOST_SHOWN = 2
_ORIGIN = (
    "A wrong entry gets its number here. The cause may be here, earlier, or in where it is put:"
)


class Pointer(NamedTuple):
    """The lines to look at, and what the student reads about them."""

    lines: Sequence[int] = ()
    text: str = ""


def point(
    finding: Finding, failed: Sequence[Case], comparison: Comparison, inspector: Inspector
) -> Pointer:
    """The lines to look at in a function that gets the `failed` cases wrong.

    They are those of the edits that mend it, or else of an endless loop or a crash, or else where a
    wrong number arises.
    """
    if pointer := _at_edits(finding):
        return pointer
    for case in failed:
        seen = comparison.own(case)
        if seen.exception == OutOfLines.__name__:
            loops = inspector.list_edits(case.call._replace(most_lines=MOST_LINES)).loops
            return _showing(loops, "This loop goes on and on:")
        if seen.fault and seen.fault.line:
            return Pointer([seen.fault.line])  # the example shows the traceback
    if finding.is_named_in_full:
        return Pointer()
    helping = [bug.detail for each in finding.leads for bug in each.own_edits][:1]
    origin = _origin(finding.accounts[0], failed, comparison, inspector)
    if helping:  # the two pointers share the lines that may be shown
        origin = [site for site in origin if site.line != helping[0].line][1 - _MOST_SHOWN :]
    first = _showing(helping, "A small change to this line brings the results nearer:")
    second = _showing(origin, _ORIGIN)
    return Pointer([*first.lines, *second.lines], f"{first.text}\n{second.text}".strip())


def _at_edits(finding: Finding) -> Pointer | None:
    """The lines of the edits that mend the function, if any were found."""
    edited = [each for each in (*finding.accounts, *finding.repairs) if each.own_edits]
    if not edited:
        return None
    first = edited[0]
    if len(edits := first.own_edits) > 1:
        sites, change = _distinct([bug.detail for bug in edits]), "Two small changes here mend"
    else:
        sites = _distinct([bug.detail for each in edited for bug in each.own_edits])
        which = "this line" if len(sites) == 1 else "either of these lines"
        change = f"One small change to {which} mends"
        if all(site.adds_statement for site in sites):
            change = f"One more statement after {which} mends"
    if not finding.is_whole:
        return _showing(sites, f"{change} some of the cases, but not all:")
    what = "the failure above" if edits == first.bugs else "what is left"
    return _showing(sites, f"{change} {what}:")


def _origin(
    account: Account, failed: Sequence[Case], comparison: Comparison, inspector: Inspector
) -> list[Site]:
    """The lines that first compute a wrong number.

    A lecture's case is passed over, since its round numbers arise in too many ways.
    """
    named = account.without(*account.of(Source.SOLUTION_EDIT, Source.DISTORTION))
    traced = 0
    for case in (each for each in failed if not (each.lecture or each.extreme)):
        if traced < _TRACED_CASES and (numbers := _wrong_numbers(named, case, comparison)):
            traced += 1
            if sites := inspector.find_origin(
                case.call._replace(most_lines=_TRACED_LINES), numbers
            ):
                return _distinct(sites)
    return []


def _wrong_numbers(account: Account, case: Case, comparison: Comparison) -> list[float]:
    """The entries of the student's result that do not fit, and that come from arithmetic."""
    computed = case.computed_entries(comparison.own(case))
    wrong = (i for i, gap in enumerate(comparison.gaps(account, case)) if gap > case.tolerance)
    return [computed[i] for i in wrong if i in computed]


def _distinct(sites: Sequence[Site]) -> list[Site]:
    """The sites of the first few different lines."""
    return list({(site.place, site.line): site for site in sites}.values())[:_MOST_SHOWN]


def _showing(sites: Sequence[Site], heading: str) -> Pointer:
    if not sites:
        return Pointer()
    shown = (f"    {site.place}, line {site.line}: {site.text}" for site in sites)
    return Pointer([site.line for site in sites], "\n".join([heading, *shown]))
