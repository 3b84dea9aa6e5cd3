"""What a student reads about an answer once grades are published."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from rlgrade.exercise.parts import Mistake
from rlgrade.exercise.working import first_difference, updates_of
from rlgrade.questions.diagnosis import Outcomes
from rlgrade.interfaces.typed import Concept, Numbers, Trace, are_close
from rlgrade_kit._runtime.checking.feedback import headline
from rlgrade_kit.worksheet.display import described
from rlgrade_kit._runtime.typed.forms import Reading


class Judgement(NamedTuple):
    """`behaviour` is the same for students who gave the same wrong answer to the same question."""

    passed: bool
    text: str
    mistakes: Sequence[str] = ()
    behaviour: str = ""


def judge_concept(concept: Concept, reading: Reading) -> Judgement:
    passed = not reading.problem and concept.accepts(reading.value)
    opening = "Right." if passed else _comparison(concept.right, reading)
    behaviour = "" if passed or reading.problem else _listed(reading.value)
    return Judgement(passed, f"{opening}\n{concept.explanation}", behaviour=behaviour)


def judge_trace(
    trace: Trace, numbers: Numbers, reading: Reading, mistakes: Sequence[Mistake]
) -> Judgement:
    exact = trace.exact(numbers)
    if not reading.problem and are_close(reading.value, exact, trace.decimals):
        return Judgement(True, "Right.")
    ids, why = ([], "") if reading.problem else _why(trace, numbers, reading.value, mistakes)
    working = "".join(f"\n  {update.text}" for update in trace.working(numbers))
    lines = [_comparison(exact, reading), why, described(numbers), f"The working:{working}"]
    return Judgement(False, "\n".join(filter(None, lines)), ids)


def _why(
    trace: Trace, numbers: Numbers, typed: Sequence[float], mistakes: Sequence[Mistake]
) -> tuple[list[str], str]:
    outcomes = Outcomes(trace, numbers, mistakes)
    if outcomes.could_be_rounding(typed):
        return [], f"Close, but not right to {trace.decimals} decimals. Round only at the end."
    diagnosis, outcome = outcomes.diagnose(typed)
    if not diagnosis.ids:
        return [], "No known mistake gives these numbers."
    text = headline("By its numbers, your working", diagnosis, {m.id: m.says for m in mistakes})
    if outcome and diagnosis.how == "all":
        right, wrong = (updates_of(each, numbers.values()) for each in (trace.model, outcome.model))
        # A mistake that changes which updates there are leaves none to set side by side.
        if [each.entry for each in right] == [each.entry for each in wrong]:
            text += f"\n{first_difference(right, wrong)}"
    return diagnosis.ids, text


def _comparison(right: Sequence[Any], reading: Reading) -> str:
    yours = "no answer that can be read" if reading.problem else _listed(reading.value)
    return f"Yours:    {yours}\nExpected: {_listed(right)}"


def _listed(values: Sequence[Any]) -> str:
    return ", ".join(f"{x:.6g}" if isinstance(x, float) else str(x) for x in values) or "none"
