"""How a student's function does in the three rounds, and the entries that follow from that."""

from __future__ import annotations

import textwrap
import traceback
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING

from rlgrade.diagnosis.adviser import LiveAdviser
from rlgrade.diagnosis.examples import example_of
from rlgrade.diagnosis.hypotheses import Hypotheses
from rlgrade.exercise.base import Entry, ExerciseResult, Sitting
from rlgrade.exercise.costs import Charge
from rlgrade.exercise.groups import Convergence, Group
from rlgrade.exercise.suite import Suite
from rlgrade.faults import GraderFault
from rlgrade.interfaces.attempt import Attempt, Failure, attempt
from rlgrade.interfaces.credit import charges_for, with_credit
from rlgrade.interfaces.follow_through import stand_in_for
from rlgrade.interfaces.shares import LECTURE_SHARE, SELF_CHECK_SHARE, apportion
from rlgrade_kit._runtime.checking.cases import Case, first_failure, observe
from rlgrade_kit._runtime.checking.diagnosis import Diagnosis
from rlgrade_kit._runtime.checking.distribution import Observation
from rlgrade_kit._runtime.checking.explain import Experiments, Explanation, explain
from rlgrade_kit._runtime.checking.feedback import Example, headline, mismatch, setting
from rlgrade_kit._runtime.checking.lines import edited
from rlgrade_kit._runtime.running.replies import Site
from rlgrade_kit._runtime.running.runner import Helper, Runner
from rlgrade_kit._runtime.running.search import Merit, merit_of, try_readings
from rlgrade_kit._runtime.values.base import flatten
from rlgrade_kit._runtime.values.outputs import distance

if TYPE_CHECKING:
    from rlgrade.interfaces.function import Function

_TWIN_FAILS = (
    "Right on the public numbers, but not on a twin with relabelled states and scaled rewards."
)
_SHORT_ANSWER = 12


def _side_by_side(case: Case, seen: Observation, _: LiveAdviser) -> Explanation:
    return Explanation((), mismatch(Example(case), seen._replace(printed="")))


class FunctionResult(ExerciseResult):
    """One function's attempts at its public cases, their twins and its hidden cases."""

    def __init__(
        self, exercise: Function, suite: Suite, hypotheses: Callable[[], Hypotheses]
    ) -> None:
        self._exercise, self._suite, self._hypotheses = exercise, suite, hypotheses
        self.public = self.twins = self.hidden = Attempt()
        self._why = Explanation((), "")
        self._charges: list[Charge] = []
        self._feedback = self._hidden_feedback = ""
        self._wrong_lectures: dict[str, str] = {}

    def refuse(self, reason: str) -> None:
        self._feedback = reason

    @property
    def obstacle(self) -> str:
        if not (fault := self.public.fault):
            return ""
        if fault.kind in ("unwritten", "missing"):
            return "not written"
        return "syntax error" if "Syntax error" in fault.text else "cannot be loaded"

    def run_public(self, sitting: Sitting) -> None:
        name, cases = self._exercise.name, self._suite.public_cases

        def merit(tried: Attempt) -> Merit:
            return merit_of(tried.passed, tried.seen, is_loaded=not tried.fault)

        self.public = try_readings(
            sitting.runner, name, lambda: self._attempt(sitting, cases, "public"), merit
        )
        if self.public.fault:
            self._feedback = self.public.fault.text
        elif failures := self.public.failures:
            i = first_failure(cases, self.public.seen)
            first = cases[i], self.public.seen[i]
            self._why = self._worded(sitting, first, partial(self._explained, sitting.runner))
            self._feedback = self._why.text
            for case, seen in (each for each in failures if each[0].lecture and not each[1].fault):
                word = partial(_side_by_side, case, seen)
                self._wrong_lectures[case.lecture] = self._worded(sitting, (case, seen), word).text

    def _explained(self, runner: Runner, adviser: LiveAdviser) -> Explanation:
        # A function that does nothing has no line to mend.
        inspector = runner if self.public.shows_work else None
        experiments = Experiments(runner.call, adviser.contrasts, inspector)
        name, (cases, seen) = self._exercise.name, (self.public.cases, self.public.seen)
        return explain(name, cases, seen, adviser, experiments)

    def run_twins(self, sitting: Sitting) -> None:
        """A twin matters only if the entry that it guards has not been lost already."""
        lost = [case for case, _ in self.public.failures]
        if not any(case.lecture for case in lost):
            twins = [each for each in self._suite.twins if each.lecture or not lost]
            self.twins = self._attempt(sitting, twins, "twins") if twins else Attempt()

    def run_hidden(self, sitting: Sitting) -> None:
        cases = list(chain(*self._suite.hidden))
        if self.public.fault:
            return
        if not self.public.was_fatal or any(self.public.passed):
            self.hidden = self._attempt(sitting, cases, "hidden")
        elif self._why.pointer.repairs:
            self._attempt(sitting, [], "hidden")  # this loads it, for the edits to be tried

        def is_repaired_by(site: Site) -> bool:
            seen = observe(cases, edited(sitting.runner.call, site))
            return all(case.accepts(each) for case, each in zip(cases, seen))

        if self.public.shows_work:
            failures = [*self.public.failures, *self.twins.failures, *self.hidden.failures]
            self._charges = charges_for(self._why, failures, sitting.costs, is_repaired_by)
        exact = [each for g, lost in self._by_group() if isinstance(g, Group) for each in lost]
        failure = next(iter(exact + self.twins.failures), None)
        if failure and not self._feedback and sitting.may_show_hidden:
            self._hidden_feedback = self._worded(sitting, failure, self._example_alone).text

    def _example_alone(self, adviser: LiveAdviser) -> Explanation:
        unnamed = Diagnosis([])
        return Explanation(
            (), adviser.example(unnamed, []) or headline(self._exercise.name, unnamed, {})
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

    def _worded(
        self, sitting: Sitting, failure: Failure, word: Callable[[LiveAdviser], Explanation]
    ) -> Explanation:
        """A failure in wording the feedback never stops the grading."""
        name, calls, hint = self._exercise.name, sitting.runner.call, self._exercise.timeout_hint

        def warn() -> None:
            cause = traceback.format_exc(limit=-1).strip()
            sitting.warnings.append(f"The feedback on {name} could not be worded:\n{cause}")

        try:
            hypotheses, seen = self._hypotheses(), self.public.seen
            return word(LiveAdviser(self._suite, hypotheses, seen, failure, calls, hint, warn))
        except GraderFault:
            raise
        except Exception:
            warn()
            return Explanation((), f"{name} is not right yet.")

    def _by_group(self) -> list[tuple[Group | Convergence, list[Failure]]]:
        """Each hidden group, with its failures."""
        if not self.hidden.cases:
            return [(group, []) for group in self._exercise.groups]
        outcomes = zip(self.hidden.cases, self.hidden.seen, self.hidden.passed)
        return [
            (group, [(case, seen) for case, seen, ok in islice(outcomes, len(cases)) if not ok])
            for group, cases in zip(self._exercise.groups, self._suite.hidden)
        ]

    def entries(self, points: float) -> list[Entry]:
        groups, rows = self._exercise.groups, []
        if self._exercise.lecture or any(isinstance(g, Group) and g.public for g in groups):
            rows.append(("self-check", SELF_CHECK_SHARE, *self._self_check()))
        if self._exercise.lecture:
            rows.append(("the lectures' cases", LECTURE_SHARE, *self._lecture()))
        n_public = len(rows)
        per_weight = (1 - sum(row[1] for row in rows)) / sum(group.weight for group in groups)
        detail = self._hidden_feedback
        for group, failures in self._by_group():
            passed, text = self._group(group, failures)
            if detail and (not passed or (group is groups[-1] and not self.hidden.failures)):
                text, detail = f"{text}\n{detail}", ""
            elif self._feedback and any(self._is_like_public(seen) for _, seen in failures[:1]):
                text += " The self-check has an example."
            rows.append((group.name, per_weight * group.weight, passed, text))
        entries: list[Entry] = []
        for (title, _, passed, text), worth in zip(rows, apportion(points, [r[1] for r in rows])):
            is_public = len(entries) < n_public
            tried = self.public if is_public or self.public.failures else self.hidden
            if helped_by := (self.public if is_public else self.hidden).helped_by:
                text += (
                    f"\nMarked with a right {' and '.join(helped_by)} in place of yours, "
                    "so that one mistake costs points once."
                )
            why = Explanation((), "") if passed else self._why
            has_answered = not passed and tried.failures and not tried.fault
            entries.append(
                Entry(
                    title=title,
                    points=worth,
                    passed=passed,
                    text=text,
                    is_public=is_public,
                    mistakes=why.mistakes,
                    clues=why.clues,
                    lines=why.pointer.lines,
                    behaviour=tried.behaviour if has_answered else "",
                )
            )
        # Calling another exercise must never earn more than writing out the same mistake.
        may_gain = not self._why.pointer.only_calls_another
        return with_credit(self._exercise.name, entries, self._charges, may_gain)

    def _is_like_public(self, seen: Observation) -> bool:
        return any(each.exception == seen.exception for _, each in self.public.failures)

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
        if any(case.lecture for case, _ in self.twins.failures):
            return False, "\n".join([*lines, _TWIN_FAILS])
        return not any(case.lecture for case, _ in self.public.failures), "\n".join(lines)

    def _group(self, group: Group | Convergence, failures: list[Failure]) -> tuple[bool, str]:
        if not self.hidden.cases:
            return False, self._feedback if self.public.fault else "Not run: see the self-check."
        if not failures:
            return True, "Right."
        case, seen = failures[0]
        if seen.fault:
            # Its own text could carry a hidden case, whatever the course's visibility.
            return False, f"No answer on {len(failures)} of its cases ({seen.fault.kind})."
        if isinstance(group, Group):
            return False, f"Wrong on {len(failures)} of {group.cases} cases."
        error = distance(seen.answers[0][0], case.expected[0].outcomes[0], case.outputs)
        return False, (
            f"From {len(case.inputs.episodes)} episodes, the relative error is {error:.1g}. "
            f"A right estimate is within {case.tolerance:.2g}."
        )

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
        for charge in () if self._why.pointer.only_calls_another else self._charges:
            yield f"−{charge.percent:g}%: it {charge.reason}"
        if helpers := self.hidden.helped_by:
            yield f"It ran with a right {' and '.join(helpers)} in place of the student's."
        for title, (case, seen) in failures:
            example = example_of(self._hypotheses(), case)
            lines = [setting(self._exercise.name, case, in_full=True), mismatch(example, seen)]
            expected = case.expected[0].outcomes[0]
            # Feedback shows only a part of a long answer.
            is_long = any(len(flatten(part)) > _SHORT_ANSWER for part in expected)
            if is_long and seen.answers and case.repeats == 1:
                lines.append("In full:")
                for output, right, given in zip(case.outputs, expected, seen.answers[0][0]):
                    lines.append(f"  expected {output.name} = {right}")
                    lines.append(f"  yours    {output.name} = {given}")
            yield f"A {title}:\n" + textwrap.indent("\n".join(lines), "  ")
