"""Credit by cost: work whose faults are all accounted for loses what they cost, and no more."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from rlgrade.exercise.base import Entry
from rlgrade.exercise.costs import Charge, Costs
from rlgrade_kit._runtime.checking.cases import Case
from rlgrade_kit._runtime.checking.diagnosis import Suspect
from rlgrade_kit._runtime.checking.distribution import Observation
from rlgrade_kit._runtime.checking.explain import Explanation
from rlgrade_kit._runtime.running.replies import Site

TITLES = ("what the mistake costs", "what the mistakes cost")


def charges_for(
    why: Explanation,
    failures: Sequence[tuple[Case, Observation]],
    costs: Costs,
    is_repaired_by: Callable[[Site], bool] = lambda site: False,
) -> list[Charge]:
    """Empty unless what was found on the public cases is confirmed on all.

    `failures` are those of every round. `is_repaired_by` tries an edit on the hidden cases.
    """

    def charged(suspect: Suspect) -> list[Charge]:
        return list(map(costs.of, suspect.ids))

    suspects = sorted(why.suspects, key=lambda each: _total(charged(each)))
    for suspect in suspects:
        if all(suspect.gives(*failure) for failure in failures):
            return charged(suspect)
    site = next(filter(is_repaired_by, why.pointer.repairs), None)
    if site and suspects:
        # Rounding can part a model from the code on some seeds, which must not move the score.
        return charged(suspects[0])
    return [costs.of_unnamed(f"has one bug, at line {site.line}: {site.text}")] if site else []


def with_credit(
    name: str, entries: Sequence[Entry], charges: Sequence[Charge], may_gain: bool = True
) -> list[Entry]:
    """With one more hidden entry, which makes up the difference. The others stay as they are."""
    if not charges:
        return list(entries)
    points = sum(each.points for each in entries)
    visible = sum(each.score for each in entries if each.is_public)
    by_cost = points * (1 - _total(charges) / 100)
    score = round(max(by_cost, visible), 6)
    if not may_gain and score >= round(sum(each.score for each in entries), 6):
        return list(entries)
    lines = [f"−{each.percent:g}%: {name} {each.reason}" for each in charges]
    lines.append(
        f"That accounts for every wrong result, so it earns {score:.4g} of {points:.4g} points"
        + (", which its visible tests had earned" if visible > max(by_cost, 0) else "")
        + ", however many tests fail. This entry makes up the difference."
    )
    credit = Entry(
        title=TITLES[len(charges) > 1],
        points=0,
        passed=False,
        text="\n".join(lines),
        is_public=False,
        adjustment=round(score - sum(each.score for each in entries), 6),
    )
    return [*entries, credit]


def _total(charges: Sequence[Charge]) -> float:
    return sum(each.percent for each in charges)
