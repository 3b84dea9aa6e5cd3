"""The search for small edits that help a wrong function.

The worker makes the edits and runs them; what is expected stays here. The search is bounded by
counts of edits and of lines run, so it finds the same on every machine.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rlgrade_kit._runtime.checking.cases import Calls, Case
from rlgrade_kit._runtime.checking.clues import Contrast
from rlgrade_kit._runtime.checking.diagnosis import Hypothesis
from rlgrade_kit._runtime.checking.distribution import Observation
from rlgrade_kit._runtime.running.replies import MAX_SITES, Listing, Site

# For one call: at least this many lines in the first trial of an edit, and at most in further ones.
_FIRST_LINES, FURTHER_LINES = 1_000, 60_000
_FIRST_REPEATS, _FURTHER_REPEATS = 12, 300
_BATCH = 48
# A case of more lines than this is worth a search for a quicker one.
_FEW_LINES = 400
MOST_REPAIRS = 3
# What is always left for the edits that leave a known mistake.
_LINES_FOR_LEAVING = 87_500


class Abandoned(Exception):
    """An edit has cost the worker its life, in a way that no count of lines could stop."""


class EditSearch:
    """Each edit is tried on one quick failing case, and only if that passes on the others."""

    def __init__(
        self, cases: Sequence[Case], seen: Sequence[Observation], calls: Calls, most_lines: int
    ) -> None:
        self._cases, self._seen, self._calls = cases, seen, calls
        self.failing = [case for case, each in zip(cases, seen) if not case.accepts(each)]
        self._passing = [case for case in cases if case not in self.failing]
        self.first = _repeated(self.failing[0], _FIRST_REPEATS)
        self._lines_left, self._further = most_lines, FURTHER_LINES
        # What each edit gave on the quick case.
        self._screened: list[tuple[Site, Case, Observation]] = []

    def improvements(
        self, listing: Listing, contrasts: Sequence[Contrast], lines_wanted: int
    ) -> Iterator[tuple[int, Site]]:
        """The edits that spoil no case, each with how many it mends, until some mend them all."""
        screen, usual = self._quickest(listing.lines_run, [each.case for each in contrasts])
        self._further = min(FURTHER_LINES, 8 * _FIRST_LINES + 30 * listing.lines_run)
        allowed = _FIRST_LINES + 4 * usual * (usual <= FURTHER_LINES)
        size = max(1, min(_BATCH, _BATCH * 4 * _FIRST_LINES // allowed))
        sites, whole = listing.sites[:MAX_SITES], list[int]()
        for batch in (sites[start : start + size] for start in range(0, len(sites), size)):
            if len(set(whole)) >= lines_wanted or self._lines_left <= 0:
                return
            for site, seen in zip(batch, self._observe(screen, batch, allowed)):
                self._screened.append((site, screen, seen))
                is_wanted = len({*whole, site.line}) <= 2 and whole.count(site.line) < MOST_REPAIRS
                if is_wanted and screen.accepts(seen) and self._lines_left > 0:
                    mended = self._mended(site) if self.passes(self.first, site) else 0
                    whole += [site.line] * (mended == len(self.failing))
                    yield mended, site

    def leaving_one_of(self, singles: Sequence[Hypothesis]) -> Iterator[tuple[Site, Hypothesis]]:
        """The edits after which the function has just one known mistake.

        An edit may itself make that mistake, and hide the bug behind it. So it must make some cases
        right, and do more than take something out.
        """
        cases = self._cases
        order = [cases.index(each) for each in [*self.failing, *self._passing]]
        order = [i for i in order if cases[i].repeats == 1 and not cases[i].extreme]
        passed = [i for i in order if cases[i] not in self.failing]
        # The edit may spoil no case, so neither may the mistake that it leaves.
        singles = [
            each
            for each in (singles if len(order) - len(passed) > 1 else ())
            if all(cases[i].accepts(self._seen[i], each.expected(i)) for i in passed)
        ]
        known: dict[tuple[int, str], set[int]] = {}

        def giving(i: int, seen: Observation) -> set[int]:
            """The positions of the singles that give this. Many edits give the same."""
            if seen.fault or not (cases[i] in self.failing or cases[i].accepts(seen)):
                return set()
            if (key := (i, repr(seen.answers))) not in known:
                expected = enumerate(each.expected(i) for each in singles)
                known[key] = {k for k, each in expected if cases[i].accepts(seen, each)}
            return known[key]

        if not (order and singles):
            return
        # Most edits change nothing, and it takes one case to see that if it is well chosen.
        own = giving(first := order[0], self._seen[first])
        order[1:] = sorted(order[1:], key=lambda i: bool(own and own & giving(i, self._seen[i])))
        self._lines_left = max(self._lines_left, _LINES_FOR_LEAVING)
        for site, screen, screened in (each for each in self._screened if not each[0].only_removes):
            is_first = screen.inputs is cases[first].inputs
            alike, mended = set(range(len(singles) * (is_first or screen.accepts(screened)))), 0
            for i in order:
                if not alike or self._lines_left <= 0:
                    break
                is_seen = is_first and i == first
                (seen,) = [screened] if is_seen else self._observe(cases[i], [site], self._further)
                alike &= giving(i, seen)
                is_right = bool(alike) and cases[i].accepts(seen)
                mended += (
                    is_right and cases[i] in self.failing and cases[i].has_telling_answer(seen)
                )
            else:
                left = (singles[k] for k in sorted(alike))
                exact = [each for each in left if all(_is_exact(each, i) for i in order)]
                if mended > 1 and len({each.ids[0] for each in exact}) == 1:
                    yield site, exact[0]

    def _quickest(self, usual: int, contrasts: list[Case]) -> tuple[Case, int]:
        """The failing case that takes the fewest lines, and their number."""
        quickest = self.first
        for case in (each for each in [*self.failing[1:4], *contrasts] if each.repeats == 1):
            if _FEW_LINES < usual <= FURTHER_LINES:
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
        (seen,) = self._observe(case, [site], FURTHER_LINES // 4 if is_large else self._further)
        return case.accepts(seen) or (is_large and seen.exception == "OutOfLines")

    def _observe(self, case: Case, sites: Sequence[Site | None], most: int) -> list[Observation]:
        asked = [case.call._replace(edit=site and site.edit, most_lines=most) for site in sites]
        replies = self._calls(asked)
        seen = list(map(case.read, replies))
        self._lines_left -= sum(reply.lines_run for reply in replies)
        if any(each.was_fatal for each in seen):
            raise Abandoned
        return seen


def _is_exact(single: Hypothesis, position: int) -> bool:
    expected = single.expected(position)[0]
    return not (expected.is_undefined or expected.is_vague)


def _repeated(case: Case, most: int) -> Case:
    return replace(case, repeats=min(case.repeats, most), heavy=False)
