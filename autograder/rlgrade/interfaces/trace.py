"""The hand trace: a typed answer that is worked out on each student's own numbers."""

from __future__ import annotations

import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from rlgrade.exercise.base import Entry, Sitting
from rlgrade.exercise.bounds import TooSlow, bounded
from rlgrade.exercise.parts import Mistake
from rlgrade.exercise.suite import REFERENCE_SECONDS
from rlgrade.exercise.working import Update, first_difference, updates_of
from rlgrade.faults import SetupError
from rlgrade.interfaces.typed import (
    NO_ID,
    Answered,
    AnswerResult,
    Question,
    StudentId,
    are_close,
    comparison,
    tolerance,
)
from rlgrade_core.cases.case import Case
from rlgrade_core.cases.distribution import Distribution, Observation
from rlgrade_core.typed.forms import Form, Typed
from rlgrade_core.typed.identity import ID
from rlgrade_core.values.base import ValueType, gap
from rlgrade_core.values.inputs import Inputs
from rlgrade_core.values.outputs import Output
from rlgrade_core.values.tables import Series

if TYPE_CHECKING:  # every assignment imports this module, but only a wrong trace needs these
    from rlgrade.diagnosis.hypotheses import Hypotheses
    from rlgrade_core.feedback.explain import Explanation

Numbers = Mapping[str, Any]


class _OnPaper(Series):
    """Numbers that are compared to a number of decimals, however large they are."""

    def gaps(self, actual: Any, expected: Any, unit: float) -> list[float]:
        return list(map(gap, actual, expected)) if len(actual) == len(expected) else [float("inf")]


@dataclass(eq=False)
class Trace(Question):
    """A calculation by hand, whose answer is `size` numbers."""

    name: str
    points: float
    size: int
    # Gives an id's numbers, by name. The next two take them by position.
    draw: Callable[[str], Numbers]
    reference: Callable[..., Any]
    # A version made of parts, if the reference is not. It gives the working.
    model: Callable[..., Any] | None = None
    decimals: int = 2
    mistakes: Sequence[Mistake] = ()
    is_in_kit: bool = False

    companions = (StudentId(),)

    def __post_init__(self) -> None:
        self.form, self.builds_on = Form("numbers", self.size), (ID,)

    def exact(self, numbers: Numbers) -> list[float]:
        return [float(each) for each in self._run(self.reference, *numbers.values())]

    def _run(self, function: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return bounded(REFERENCE_SECONDS, function, *arguments)
        except TooSlow:
            raise SetupError(f"The draw or the reference of {self.name} does not end.") from None

    def working(self, numbers: Numbers) -> list[Update]:
        """The updates of the right calculation, without those that give 0."""
        updates = updates_of(self.model or self.reference, numbers.values())
        return [each for each in updates if each.value]

    def hypotheses(self, numbers: Numbers, mistakes: Sequence[Mistake]) -> Hypotheses:
        """What each mistake would give on these numbers, when made on paper."""
        from rlgrade.diagnosis.hypotheses import Hypotheses

        inputs = Inputs(numbers, dict.fromkeys(numbers, ValueType()))
        expected, outputs = [Distribution([[self.exact(numbers)]])], [Output("x", _OnPaper())]
        case = Case(inputs, expected, outputs, tolerance(self.decimals))
        on_paper = [Mistake(each.id, each.says, *each.ways_on_paper) for each in mistakes]
        return Hypotheses(self.model or self.reference, on_paper, [case])

    def judge(self, typed: Typed, sitting: Sitting, mistakes: Sequence[Mistake]) -> Entry:
        student = sitting.results[ID]
        assert isinstance(student, AnswerResult)
        if student.typed.problem:
            return Answered(passed=False, text=NO_ID)
        numbers = self._run(self.draw, student.typed.value)
        exact = self.exact(numbers)
        if not typed.problem and are_close(typed.value, exact, self.decimals):
            return Answered(passed=True, text="Right.")
        from rlgrade_kit.own_numbers import listed
        from rlgrade_kit.worksheet.display import described

        lines = [comparison(exact, typed)]
        found: Sequence[str] = ()
        try:
            if not typed.problem:
                why = self.explain(self.hypotheses(numbers, mistakes), typed.value)
                lines.append(why.text)
                found = why.finding.ids
            lines.append(described(numbers) if self.is_in_kit else listed(numbers))
            if working := self.working(numbers):
                lines += ["The working:", *(f"  {update.text}" for update in working)]
        except Exception:  # a failure in wording the feedback never costs a grade
            cause = traceback.format_exc(limit=-1).strip()
            sitting.warnings.append(f"The feedback on {self.name} could not be worded:\n{cause}")
        return Answered(passed=False, text="\n".join(filter(None, lines)), mistakes=found)

    def explain(self, hypotheses: Hypotheses, typed: Sequence[float]) -> Explanation:
        """Why these numbers are wrong: rounding, or mistakes that give every one of them."""
        from rlgrade.diagnosis.models import LiveModels
        from rlgrade_core.account.comparison import Comparison
        from rlgrade_core.account.search import AccountSearch
        from rlgrade_core.feedback.explain import Explanation
        from rlgrade_core.feedback.wording import headline

        places, ((exact,),) = self.decimals, hypotheses.cases[0].expected[0].outcomes
        if all(
            abs(x - right) <= 2 * tolerance(places)
            or (x == round(x, places - 1) and abs(x - right) <= tolerance(places - 1))
            for x, right in zip(typed, exact)
        ):
            return Explanation(
                text=f"Close, but not right to {places} decimals. Round only at the end."
            )
        (case,), models = hypotheses.cases, LiveModels(hypotheses)
        comparison = Comparison([(case, Observation([([list(typed)], 1)]))], models, None)
        finding = AccountSearch([case], comparison, None).run()
        if not (any(typed) and finding.ids):
            return Explanation(text="No known mistake gives these numbers.")
        lines = [headline("By its numbers, your working", finding, hypotheses.says)]
        if finding.is_named_in_full and not finding.are_alternatives:
            functions = hypotheses.model, models.hypothesis(finding.accounts[0]).function()
            right, wrong = (updates_of(each, case.inputs.values()) for each in functions)
            # A mistake that changes which updates there are leaves none to set side by side.
            if [each.entry for each in right] == [each.entry for each in wrong]:
                lines.append(first_difference(right, wrong))
        return Explanation(finding, "\n".join(filter(None, lines)))
