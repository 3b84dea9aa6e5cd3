"""From a wrong function to its account, and to the names, example, clues and lines of that."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from types import MappingProxyType
from typing import NamedTuple, Protocol

from rlgrade_core.account.bugs import LIMIT, Account, Bug, Finding, Source
from rlgrade_core.account.code import Examples, Inspector
from rlgrade_core.account.comparison import Comparison, Models
from rlgrade_core.account.distortions import DISTORTIONS
from rlgrade_core.account.search import AccountSearch
from rlgrade_core.cases.case import Calls, Case, first_failure
from rlgrade_core.cases.distribution import Observation
from rlgrade_core.feedback.clues import MOST_CLUES, Clues, Contrast, clues
from rlgrade_core.feedback.crashes import CRASHES, crash_in
from rlgrade_core.feedback.lines import Pointer, point
from rlgrade_core.feedback.terms import terms_for
from rlgrade_core.feedback.wording import Divergence, Example, counterexample, headline


class Adviser(Models, Examples, Protocol):
    """What an exercise offers the search and the feedback."""

    timeout_hint: str
    # Whether a course's own function has an adapter. None for any other exercise.
    has_adapter: bool | None
    # What continues a sentence that starts with the function's name, for each mistake's id.
    says: Mapping[str, str]
    # For an argument, the id of the mistake of never using it.
    ignoring: Mapping[str, str]

    def contrasts(self, case: Case) -> Sequence[Contrast]:
        """A public case without each of its traits in turn."""

    def worked(self, case: Case, shorter_runs_pass: bool) -> Example:
        """The case with the working of its right answers."""

    def divergence(self, account: Account, case: Case) -> Divergence | None:
        """Where the account's catalogued mistakes first part from right code."""


class Explanation(NamedTuple):
    """What was found, and all that the student reads about it."""

    finding: Finding = Finding()
    text: str = ""
    clues: Sequence[str] = ()
    lines: Sequence[int] = ()
    # For each mistake's id, what the student is told.
    says: Mapping[str, str] = MappingProxyType({})


class Explainer:
    """Explains what the function called `name` did on these cases, of which it fails some."""

    def __init__(
        self,
        name: str,
        cases: Sequence[Case],
        seen: Sequence[Observation],
        adviser: Adviser,
        calls: Calls,
        inspector: Inspector | None = None,
    ) -> None:
        self._name, self._cases, self._seen = name, cases, seen
        self._adviser, self._calls = adviser, calls
        self._failed = [case for case, each in zip(cases, seen) if not case.accepts(each)]
        self._stubs = [each.fault.text for each in seen if each.fault and each.is_unwritten]
        self._can_run = not any(e.fault and e.fault.kind in ("crash", "deadline") for e in seen)
        # No edit could mend the cases that reach unwritten code.
        self._inspector = inspector if self._can_run and not self._stubs else None
        # The cases after a timeout were never run. The comparison runs them, by a count of lines.
        answered = (pair for pair in zip(cases, seen) if not pair[1].was_fatal)
        self._comparison = Comparison(answered, adviser, calls)
        self._terms = terms_for(name, adviser.has_adapter, calls if self._can_run else None)

    @cached_property
    def _search(self) -> AccountSearch:
        return AccountSearch(self._cases, self._comparison, self._adviser, self._inspector)

    @cached_property
    def finding(self) -> Finding:
        """The search's result. If only large cases fail and no bug is found, the bug is a limit."""
        if not self._can_run:
            return Finding()
        finding = self._search.run()
        if finding.accounts[0].bugs:
            return finding
        if all(case.is_large for case in self._failed):
            return Finding([Account().plus(LIMIT)], is_whole=True)
        return finding._replace(is_whole=False)

    def explanation(self) -> Explanation:
        """The finding, with its headline, example, clues and lines."""
        finding, adviser, stubs = self.finding, self._adviser, self._stubs
        i = first_failure(self._cases, self._seen)
        case, seen, example = self._example(self._cases[i], self._seen[i])
        found, pointer = Clues(), Pointer()
        if not (stubs or finding.is_named_in_full):
            found = clues([*self._cases, case], [*self._seen, seen], self._calls, adviser.contrasts)
        ignored = adviser.ignoring.get(found.ignored, "")
        finding = _with_symptom(finding, crash_in(self._seen[i]), ignored)
        if self._inspector:
            pointer = point(finding, self._failed, self._comparison, self._inspector)
        says = self.says()
        texts = [*_of_solution_edits(finding), *map(self._terms.reworded, found.texts)][:MOST_CLUES]
        parts = [headline(self._name, finding, says), example]
        parts += [*(f"Clue: {each}" for each in texts), pointer.text]
        if stubs:
            finding = finding._replace(is_whole=False)
            if stubs[0] not in example:
                parts.append(f"A part is also not written yet:\n{stubs[0]}")
        return Explanation(finding, "\n".join(filter(None, parts)), texts, pointer.lines, says)

    def says(self) -> dict[str, str]:
        """For each mistake's id, what continues a sentence that starts with the function's name."""
        general = {id: text for id, (_, text) in (DISTORTIONS | CRASHES).items()}
        return {id: self._terms.reworded(x) for id, x in {**general, **self._adviser.says}.items()}

    def _example(self, case: Case, seen: Observation) -> tuple[Case, Observation, str]:
        """The case to show, what the code did on it, and its text, given the first failure.

        If a mistake is named, the case is one that shows that very mistake.
        """
        terms, adviser, account = self._terms, self._adviser, self.finding.accounts[0]
        if seen.was_fatal or seen.is_unwritten or not self._can_run:
            worked = adviser.worked(case, False)
            return case, seen, counterexample(terms, worked, seen, None, adviser.timeout_hint)
        told = tuple(bug for bug in account.of(Source.MISTAKE) if bug.id in self.finding.ids)
        together_then_alone = [told, *((bug,) for bug in told)]
        for bugs in filter(None, dict.fromkeys(together_then_alone)):
            named = Account(account.style, bugs)
            if witness := self._search.evidence.witness(named):
                seen, divergence = self._comparison.own(witness), adviser.divergence(named, witness)
                worked = adviser.worked(witness, False)
                return witness, seen, counterexample(terms, worked, seen, divergence)
        case, shorter_runs_pass = self._search.moves.shrunk(Account())
        seen = self._comparison.own(case)
        return case, seen, counterexample(terms, adviser.worked(case, shorter_runs_pass), seen)


def _with_symptom(finding: Finding, crash: str, ignored: str) -> Finding:
    """The finding with the id of a crash, or of the mistake of ignoring an argument.

    A crash gives its name to the edit that mends it. Otherwise a symptom is named only beside a
    remainder.
    """

    def named(account: Account) -> Account:
        mending = next((bug for bug in account.bugs if bug.is_edit and bug.is_slip), None)
        if crash and mending:
            return account.without(mending).plus(replace(mending, id=crash))
        if shown := next((bug for bug in account.bugs if ignored and bug.id == ignored), None):
            return account.without(shown).plus(replace(shown, is_told=True))
        id = crash or ignored
        if id and id not in account.ids and not finding.is_whole:
            return account.plus(Bug(Source.SYMPTOM, id, id))
        return account

    return finding._replace(accounts=list(map(named, finding.accounts)))


def _of_solution_edits(finding: Finding) -> list[str]:
    """A clue on the kind of edit that gives the student's results. It quotes no solution."""
    found = (bug for each in finding.accounts for bug in each.of(Source.SOLUTION_EDIT))
    if not (kinds := list(dict.fromkeys(bug.detail.value for bug in found))):
        return []
    return [f"One bug of this kind would give such results: {', or '.join(kinds[:2])}."]
