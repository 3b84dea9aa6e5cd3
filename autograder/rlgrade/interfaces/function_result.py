"""Running a student's function through the three rounds, and settling its credit."""

from __future__ import annotations

import traceback
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain, islice
from typing import TypeVar

from rlgrade.diagnosis.examples import smallest_telling
from rlgrade.exercise.base import Sitting
from rlgrade.exercise.groups import Group
from rlgrade.faults import GraderFault
from rlgrade.interfaces.attempt import Attempt, attempt
from rlgrade.interfaces.confirming import Confirmer
from rlgrade.interfaces.credit import Credit
from rlgrade.interfaces.follow_through import stand_in_for
from rlgrade.interfaces.function_report import FunctionReport
from rlgrade_core.account.bugs import Account, Finding, Source
from rlgrade_core.cases.case import Case
from rlgrade_core.cases.distribution import Observation
from rlgrade_core.feedback.explain import Explainer, Explanation
from rlgrade_core.feedback.wording import Example, mismatch
from rlgrade_core.running.readings import Merit, merit_of, try_readings
from rlgrade_core.running.runner import Helper

T = TypeVar("T")
# A second search gets so many of the cases that have refuted the first one's account.
_REFUTING = 6


class FunctionResult(FunctionReport):
    """The rounds of one function."""

    def run_public(self, sitting: Sitting) -> None:
        name, cases = self._exercise.name, self._suite.public_cases

        def merit(tried: Attempt) -> Merit:
            return merit_of(tried.passed, tried.seen, is_loaded=not tried.fault)

        self.public = try_readings(
            sitting.runner, name, lambda: self._attempt(sitting, cases, "public"), merit
        )
        self._sitting = sitting
        if self.public.fault:
            self._feedback = self.public.fault.text
        elif failures := self.public.failures:
            self._why = self._explained(sitting, cases, self.public.seen)
            self._feedback = self._why.text
            for case, seen in (each for each in failures if each[0].lecture and not each[1].fault):
                word = partial(mismatch, Example(case), seen._replace(printed=""))
                self._wrong_lectures[case.lecture] = self._guarded(sitting, word, "")

    def _explained(
        self, sitting: Sitting, cases: Sequence[Case], seen: Sequence[Observation]
    ) -> Explanation:
        name, runner = self._exercise.name, sitting.runner
        adviser = self._make_adviser(sitting.sections)
        explainer = Explainer(name, cases, seen, adviser, runner.call, runner)
        finding = self._guarded(sitting, lambda: explainer.finding, Finding())
        unworded = Explanation(finding, f"{name} is not right yet.")
        return self._guarded(sitting, explainer.explanation, unworded)

    def _round(self, sitting: Sitting, cases: Sequence[Case], purpose: str) -> Attempt:
        """A function that is not worth running is only loaded, so that its edits can be tried."""
        if self._is_worth_running:
            return self._attempt(sitting, cases, purpose)
        self._attempt(sitting, [], purpose)
        fatal = next(each for each in self.public.seen if each.was_fatal)
        return Attempt(cases, [fatal] * len(cases), was_run=False)

    def run_twins(self, sitting: Sitting) -> None:
        if self.public.fault:
            return
        self.twins = self._round(sitting, self._suite.twins, "twins")
        if self.public.failures and (finding := self._why.finding).is_whole:
            confirmer = self._confirmer(sitting, self.twins)
            if (held := confirmer.confirmed(finding)) and self.twins.cases:
                is_attempt = confirmer.shows_attempt(held.accounts[0], self.twins.cases)
                self._visible_credit = Credit(held, is_attempt=is_attempt)

    def run_hidden(self, sitting: Sitting) -> None:
        if self.public.fault:
            return
        self.hidden = self._round(sitting, list(chain(*self._suite.hidden)), "hidden")
        if self._is_wrong:
            self._credit = self._settled(sitting)

    def _confirmer(self, sitting: Sitting, *attempts: Attempt) -> Confirmer:
        return Confirmer(attempts, self._make_adviser(sitting.sections), sitting.runner.call)

    def _settled(self, sitting: Sitting) -> Credit:
        """Credit by the public account if it holds on all cases, or else by a second search."""
        confirmer = self._confirmer(sitting, self.public, self.twins, self.hidden)
        finding = self._why.finding
        has_bugs = bool(finding.accounts[0].bugs)
        held = confirmer.confirmed(finding) if has_bugs else None
        if finding.is_whole and not held:
            why = self._searched_again(sitting, confirmer)
            held = confirmer.confirmed(why.finding)
            if held or not has_bugs:
                self._hidden_why, finding = why, why.finding
        finding = held or finding._replace(is_whole=False)
        if not self._is_attempt(finding, confirmer):
            return Credit(finding)
        right = 0.0
        for group, cases in () if held else self._groups:
            n_right = sum(confirmer.is_right(finding.accounts[0], case) for case in cases)
            right += group.weight * n_right / len(cases)
        return Credit(finding, right / sum(g.weight for g in self._exercise.groups), True)

    def _searched_again(self, sitting: Sitting, confirmer: Confirmer) -> Explanation:
        """On the public cases, and the smallest others that the public account gets wrong."""
        exact = [c for group, cases in self._groups if isinstance(group, Group) for c in cases]
        unseen = sorted([*self.twins.cases, *exact], key=lambda case: (case.is_large, case.bulk))
        account = self._why.finding.accounts[0]
        refuting = list(
            islice((c for c in unseen if not confirmer.is_right(account, c)), _REFUTING)
        )
        if not refuting:
            return Explanation(self._why.finding)
        seen = dict([*self.public.trials, *self.twins.trials, *self.hidden.trials])
        # An account must also leave the right results alone, so it needs some of those.
        others = self.public.cases or [case for case in unseen if case.accepts(seen[case])]
        cases = [*others, *refuting]
        why = self._explained(sitting, cases, [seen[case] for case in cases])
        # An account that cannot be tried on those cases is no better than the one they refute.
        new = why.finding.accounts[0]
        if new.of(Source.SOLUTION_EDIT) and not any(confirmer.fits(new, c) for c in refuting):
            return Explanation(self._why.finding)
        return why

    def _is_attempt(self, finding: Finding, confirmer: Confirmer) -> bool:
        """Whether it is right on some unseen input, as it is or but for bugs that were found."""
        accounts = [finding.accounts[0], Account()]
        if self._visible_credit.is_attempt:
            return True
        if any(confirmer.shows_attempt(each, self.hidden.cases) for each in accounts):
            return True
        # Some distortion, some edit of the solution, or some pile of mistakes fits any one number.
        for lead in finding.leads:
            if len(lead.bugs) <= 2 and not lead.of(Source.DISTORTION, Source.SOLUTION_EDIT):
                accounts.append(lead)
        smallest = list(smallest_telling(self._suite)) if self.hidden.cases[0].amounts else []
        return any(
            confirmer.tells_apart(each, smallest)
            or confirmer.shows_attempt(each, self.hidden.cases)
            for each in accounts
        )

    def _attempt(self, sitting: Sitting, cases: Sequence[Case], purpose: str) -> Attempt:
        name = self._exercise.name
        earlier = {each: sitting.results[each] for each in sitting.prerequisites[name]}
        helpers = {
            each: helper
            for each, result in earlier.items()
            if isinstance(result, FunctionResult) and (helper := result._stand_in())
        }
        seed = self._suite.rng(f"{purpose} draws").getrandbits(48)
        return attempt(sitting.runner, name, cases, seed, helpers)

    def _stand_in(self) -> Helper | None:
        """A stand-in for a function that does nothing would be doing the student's work."""
        attempts = self.public, self.twins, self.hidden
        first = self.public if self.public.cases else self.hidden
        if not any(each.failures for each in attempts) or not first.shows_work:
            return None
        may_call_own = not any(each.was_fatal for each in attempts)
        return stand_in_for(self._exercise.reference, first.cases, may_call_own)

    def _guarded(self, sitting: Sitting, word: Callable[[], T], otherwise: T) -> T:
        """A failure in wording the feedback never stops the grading."""
        try:
            return word()
        except GraderFault:
            raise
        except Exception:
            name, cause = self._exercise.name, traceback.format_exc(limit=-1).strip()
            sitting.warnings.append(f"The feedback on {name} could not be worded:\n{cause}")
            return otherwise
