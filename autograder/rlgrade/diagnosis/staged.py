"""The search for several mistakes in one function, which adds one at a time.

The smallest input on which the function parts from a hypothesis seldom shows more than one
further mistake. So each stage shrinks against the best hypothesis so far, and tries on that.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Sequence
from functools import cache

from rlgrade.diagnosis.hypotheses import Hypotheses, Hypothesis, Way
from rlgrade_kit._runtime.checking.cases import Case
from rlgrade_kit._runtime.checking.diagnosis import MOST_MISTAKES
from rlgrade_kit._runtime.checking.distribution import Observation

Trial = tuple[Case, Observation]
# How many hypotheses go on to the next stage, and how many public cases each is then extended on.
_BEAM, _CASES = 2, 2
# They are ranked on so few cases first, and only so many of them on all.
_FEW, _RANKED = 7, 8


def several(
    hypotheses: Hypotheses,
    seen: Sequence[Observation],
    small: Trial,
    shrunk_against: Callable[[Hypothesis, Trial], Trial],
) -> list[Hypothesis]:
    """The hypotheses of the fewest mistakes that fit every public case. `small` is a failure."""
    cases = hypotheses.cases
    order = [i for i in hypotheses.cheapest_first if not seen[i].is_unwritten]
    sharpest = order.copy()
    if small[0].extreme:
        return []  # these come last, so it is right on all that a mistake could explain

    def fits(hypothesis: Hypothesis, i: int) -> bool:
        return cases[i].accepts(seen[i], hypothesis.expected(i))

    passed = [i for i in order if cases[i].accepts(seen[i])][:_FEW]

    @cache
    def is_ruled_out(style: int, way: Way) -> bool:
        """Another mistake may hide it on one case that the student has right, but not on two."""
        single = Hypothesis(hypotheses, style, (way,))
        return len(list(itertools.islice((i for i in passed if not fits(single, i)), 2))) == 2

    def possible(found: Iterable[Hypothesis]) -> Iterable[Hypothesis]:
        return (e for e in found if not any(is_ruled_out(e.style, way) for way in e.ways))

    def fits_all(hypothesis: Hypothesis) -> bool:
        """A case that has refuted one is likely to refute the next."""
        refuting = next((i for i in sharpest if not fits(hypothesis, i)), None)
        sharpest.sort(key=lambda i: i != refuting)
        return refuting is None

    def whole(found: Iterable[Hypothesis]) -> list[Hypothesis]:
        fitting = filter(fits_all, found)
        return [each for each in fitting if hypotheses.needs_all(each) and is_plain(each)]

    def with_rivals(found: list[Hypothesis]) -> list[Hypothesis]:
        """The search may have missed an account that fits alike. The likeliest are kept."""
        found += whole(possible(hypotheses.rivals(found[0]))) if found else []
        return [each for each in found if each.n_rare == min(other.n_rare for other in found)]

    def is_plain(hypothesis: Hypothesis) -> bool:
        return all_show(hypothesis) and not hypotheses.cancel_out(hypothesis)

    def all_show(hypothesis: Hypothesis) -> bool:
        """A mistake must not seem to fit only because it leaves the telling cases undefined."""
        defined = [i for i in order if not hypothesis.expected(i)[0].is_undefined]
        fewer = itertools.combinations(hypothesis.ways, len(hypothesis.ways) - 1)
        return not any(all(fits(hypothesis._replace(ways=w), i) for i in defined) for w in fewer)

    def agreement(hypothesis: Hypothesis, positions: Sequence[int]) -> float:
        return sum(_agreement(cases[i], seen[i], hypothesis, i) for i in positions)

    pairs = list(hypotheses.pairs_like(*small))
    if (found := whole(pairs)) or small[0].repeats > 1:
        return with_rivals(found)
    quick = [i for i in order if cases[i].repeats == 1 and not cases[i].lecture]
    frontier = [Hypothesis(hypotheses, style, ()) for style in range(len(hypotheses.styles))]
    for size in range(1, MOST_MISTAKES + 1):
        candidates = dict.fromkeys(pairs if size == 2 else [])
        like_small = []
        for base in frontier:
            unfit = [i for i in quick if not fits(base, i)][: _CASES if base.ways else None]
            unfit = unfit or [i for i in order if cases[i].repeats == 1 and not fits(base, i)][:1]
            if not unfit:
                # What is left shows only in how often results come.
                for i in [i for i in order if base.ways and not fits(base, i)][:1]:
                    candidates |= {e: None for e in hypotheses.extensions(base) if fits(e, i)}
                continue
            trial = (cases[unfit[0]], seen[unfit[0]])
            case, yours = shrunk_against(base, trial) if base.ways else small
            for each in possible(hypotheses.extensions(base)):
                expected = each.expected_on(case)
                is_like_it = case.accepts(yours, expected) and not expected[0].is_undefined
                if is_like_it or any(fits(each, i) for i in unfit):
                    candidates[each] = None
                like_small += [each] * (is_like_it and size == 1)
        if found := whole(candidates):
            return with_rivals(found)
        to_beat = min((agreement(each, quick) for each in frontier), default=0) * (size > 1)
        likeliest = sorted(candidates, key=lambda each: -agreement(each, quick[:_FEW]))[:_RANKED]
        ranked = sorted(((agreement(each, quick), each) for each in likeliest), key=lambda x: -x[0])
        # Those of one style that agree alike are most likely the same thing twice.
        best = list(dict.fromkeys(score for score, _ in ranked if score > to_beat))[:_BEAM]
        distinct = {(score, each.style): each for score, each in reversed(ranked) if score in best}
        frontier = list(distinct.values())[::-1]
        # One that hardly moves the results agrees with few, though the smallest failure shows it.
        if like_small and not set(like_small) & set(frontier):
            frontier.append(max(like_small, key=lambda each: agreement(each, quick[:_FEW])))
    return []


def _agreement(case: Case, seen: Observation, hypothesis: Hypothesis, position: int) -> float:
    """1 if it gives the student's result; otherwise less, by the entries that differ."""
    expected = hypothesis.expected(position)
    if case.accepts(seen, expected):
        return 0.5 if expected[0].is_undefined else 1.0
    if not seen.answers or not expected[0].outcomes:
        return 0.0
    gaps = [
        gap
        for output, yours, theirs in zip(case.outputs, seen.answers[0][0], expected[0].outcomes[0])
        for gap in output.type.gaps(yours, theirs, case.unit)
    ]
    closeness = [1.0 if gap <= case.tolerance else 0.2 / (1 + 10 * gap) for gap in gaps]
    return round(sum(closeness) / max(len(closeness), 1) / 2, 9)
