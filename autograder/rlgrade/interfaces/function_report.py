"""What is known of one student's function, and the entries and replays that follow from it."""

from __future__ import annotations

import textwrap
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING

from rlgrade.diagnosis.adviser import LiveAdviser
from rlgrade.exercise.base import Entry, ExerciseResult, Sitting
from rlgrade.exercise.costs import Costs
from rlgrade.exercise.groups import Convergence, Group
from rlgrade.exercise.sections import Section
from rlgrade.exercise.suite import Suite
from rlgrade.interfaces.attempt import Attempt, Failure
from rlgrade.interfaces.credit import Credit
from rlgrade.interfaces.shares import LECTURE_SHARE, SELF_CHECK_SHARE, apportion
from rlgrade_core.account.bugs import Finding
from rlgrade_core.cases.case import Case
from rlgrade_core.feedback.explain import Explanation
from rlgrade_core.feedback.wording import mismatch, setting
from rlgrade_core.values.base import flatten
from rlgrade_core.values.outputs import distance

if TYPE_CHECKING:
    from rlgrade.interfaces.function import Exercise

_TWIN_FAILS = (
    "Right on the public numbers, but not on a twin with relabelled states and scaled rewards."
)
_SHORT_ANSWER = 12


HIDDEN_TITLE = "hidden tests and score"


class FunctionReport(ExerciseResult):
    """One function's attempts at its public cases, their twins and its hidden cases.

    `FunctionResult` runs the rounds that fill it in.
    """

    def __init__(
        self, exercise: Exercise, suite: Suite, adviser: Callable[[Sequence[Section]], LiveAdviser]
    ) -> None:
        self._exercise, self._suite, self._make_adviser = exercise, suite, adviser
        self.public = self.twins = self.hidden = Attempt()
        # What the public cases showed, and what further cases showed of a bug that those missed.
        self._why, self._hidden_why = Explanation(Finding(is_whole=True)), Explanation()
        # The first follows from what the student sees at once, and the second from all.
        self._visible_credit = self._credit = Credit()
        self._feedback = ""
        self._wrong_lectures: dict[str, str] = {}
        self._sitting: Sitting | None = None

    def refuse(self, reason: str) -> None:
        self._feedback = reason

    @property
    def obstacle(self) -> str:
        if not (fault := self.public.fault):
            return ""
        if fault.kind in ("unwritten", "missing"):
            return "not written"
        return "syntax error" if "Syntax error" in fault.text else "cannot be loaded"

    @property
    def _is_worth_running(self) -> bool:
        """Not if it cannot be loaded, nor if it would only cost one timeout after another."""
        return not self.public.fault and (not self.public.was_fatal or any(self.public.passed))

    @property
    def _is_wrong(self) -> bool:
        attempts = self.public, self.twins, self.hidden
        return not self.hidden.cases or any(each.failures for each in attempts)

    @property
    def _groups(self) -> list[tuple[Group | Convergence, list[Case]]]:
        return list(zip(self._exercise.groups, self._suite.hidden))

    def _by_group(self) -> list[tuple[Group | Convergence, list[Failure]]]:
        """Each hidden group, with its failures."""
        if not self.hidden.cases:
            return [(group, []) for group in self._exercise.groups]
        outcomes = zip(self.hidden.cases, self.hidden.seen, self.hidden.passed)
        return [
            (group, [(case, seen) for case, seen, ok in islice(outcomes, len(cases)) if not ok])
            for group, cases in self._groups
        ]

    def entries(self, points: float) -> list[Entry]:
        """First the one with the hidden points, then the visible ones, then each hidden group."""
        rows = []
        groups = self._exercise.groups
        if self._exercise.lecture or any(isinstance(g, Group) and g.public for g in groups):
            rows.append(("self-check", SELF_CHECK_SHARE, *self._self_check()))
        if self._exercise.lecture:
            rows.append(("the lectures' cases", LECTURE_SHARE, *self._lecture()))
        shares = [share for _, share, _, _ in rows]
        *worths, hidden_worth = apportion(points, [*shares, 1 - sum(shares)])
        kept = self._visible_credit.share(self._exercise.name, self._costs)
        visible = []
        for (title, _, passed, text), worth in zip(rows, worths):
            if kept and not passed:
                text += f"\nThe bug was found, so this entry keeps {kept:.0%} of its points."
            entry = self._entry(title, passed, text, is_public=True)
            visible.append(replace(entry, points=worth, kept=kept))
        by_group = [
            self._entry(group.name, *self._group(group, failures), is_public=False)
            for group, failures in self._by_group()
        ]
        earned = sum(each.score for each in visible)
        return [self._hidden_entry(points, hidden_worth, earned), *visible, *by_group]

    @property
    def _costs(self) -> Costs:
        return self._sitting.costs if self._sitting else Costs()

    def _hidden_entry(self, points: float, worth: float, earned: float) -> Entry:
        """It brings what the visible entries have `earned` up to the function's credit."""
        if not self._is_wrong:
            text = "Right on all of them."
            return replace(self._entry(HIDDEN_TITLE, True, text, is_public=False), points=worth)
        text, kept = self._feedback, 0.0
        if self._sitting and self.hidden.cases and not self._is_unwritten:
            name, may_show = self._exercise.name, self._sitting.may_show_hidden
            shows_code = may_show or not self._hidden_why.text
            text = self._credit.text(name, points, self._costs, shows_code)
            due = points * self._credit.share(name, self._costs) - earned
            kept = min(max(due / worth, 0), 1) if worth else 0
            if earned:
                text += f"\nIts visible entries have {earned:.4g} of these points."
            if may_show and self._hidden_why.text:
                text += f"\n\nFrom the hidden cases:\n{self._hidden_why.text}"
        entry = self._entry(HIDDEN_TITLE, False, text, is_public=False)
        return replace(entry, points=worth, kept=kept, is_whole=self._credit.finding.is_whole)

    @property
    def _is_unwritten(self) -> bool:
        return all(each.is_unwritten for each in self.hidden.seen)

    def _entry(self, title: str, passed: bool, text: str, is_public: bool) -> Entry:
        """An entry that is worth nothing yet."""
        if helped_by := (self.public if is_public else self.hidden).helped_by:
            text += (
                f"\nMarked with a right {' and '.join(helped_by)} in place of yours, "
                "so that one mistake costs points once."
            )
        entry = Entry(title=title, points=0, passed=passed, text=text, is_public=is_public)
        if passed:
            return entry
        why = self._why
        if not is_public and self._hidden_why.text:
            why = self._hidden_why
            if not (self._sitting and self._sitting.may_show_hidden):
                why = Explanation(why.finding)
        tried = self.public if is_public or self.public.failures else self.hidden
        behaviour = tried.behaviour if tried.failures and not tried.fault else ""
        return replace(
            entry, mistakes=why.finding.ids, clues=why.clues, lines=why.lines, behaviour=behaviour
        )

    def _self_check(self) -> tuple[bool, str]:
        if self._feedback or self.twins.failures:
            return False, self._feedback or _TWIN_FAILS
        return True, f"Right on all {len(self.public.cases)} cases of the self-check."

    def _lecture(self) -> tuple[bool, str]:
        if self.public.fault or not self.public.cases:
            return False, self._feedback
        lines = []
        for case, seen, ok in zip(self.public.cases, self.public.seen, self.public.passed):
            if case.lecture and (ok or seen.fault):
                lines.append(
                    f"{case.lecture}: {'right' if ok else 'no answer; see the self-check'}."
                )
            elif case.lecture:
                lines.append(f"{case.lecture}: wrong.\n{self._wrong_lectures[case.lecture]}")
        if any(case.lecture for case, _ in self.public.failures):
            return False, "\n".join(lines)
        if any(case.lecture for case, _ in self.twins.failures):
            return False, "\n".join([*lines, _TWIN_FAILS])
        return True, "\n".join(lines)

    def _group(self, group: Group | Convergence, failures: list[Failure]) -> tuple[bool, str]:
        if not self.hidden.cases:
            return False, self._feedback
        if not self._is_worth_running:
            return False, "Not run: see the self-check."
        if not failures:
            return True, "Right."
        case, seen = failures[0]
        if seen.fault:
            # Its own text could carry a hidden case, whatever the course's visibility.
            return False, f"No answer on {len(failures)} of its cases ({seen.fault.kind})."
        if isinstance(group, Group):
            return False, f"Cases wrong: {len(failures)} of {group.cases}."
        error = distance(seen.answers[0][0], case.expected[0].outcomes[0], case.outputs)
        return False, group.shortfall(len(case.inputs.episodes), error, case.tolerance)

    def replay(self, every_case: bool) -> Iterator[str]:
        failures = [(f"hidden case of '{g.name}'", x) for g, lost in self._by_group() for x in lost]
        failures += [("hidden twin of a public case", each) for each in self.twins.failures]
        if not failures:
            why = "No hidden case fails" if self.hidden.cases else "No hidden case was run"
            yield f"{why}. The public cases give:\n{self._feedback}"
            return
        if not every_case:
            # A hang ends the worker, and the later cases only inherit its fault.
            first = next((each for each in failures if each[1][1].was_fatal), None)
            yield f"Failing hidden cases: {len(failures)}. Here is one; --all shows them all."
            failures = [first or min(failures, key=lambda each: each[1][0].bulk)]
        assert self._sitting
        yield self._credit.text(self._exercise.name, self._exercise.points, self._costs, True)
        if helpers := self.hidden.helped_by:
            yield f"It ran with a right {' and '.join(helpers)} in place of the student's."
        for title, (case, seen) in failures:
            example = self._make_adviser(self._sitting.sections).worked(case, False)
            lines = [setting(self._exercise.name, case, True, seen), mismatch(example, seen)]
            expected = case.expected[0].outcomes[0]
            # Feedback shows only a part of a long answer.
            is_long = any(len(flatten(part)) > _SHORT_ANSWER for part in expected)
            if is_long and seen.answers and case.repeats == 1:
                lines.append("In full:")
                for output, right, given in zip(case.outputs, expected, seen.answers[0][0]):
                    lines.append(f"  expected {output.name} = {right}")
                    lines.append(f"  yours    {output.name} = {given}")
            yield f"A {title}:\n" + textwrap.indent("\n".join(lines), "  ")
