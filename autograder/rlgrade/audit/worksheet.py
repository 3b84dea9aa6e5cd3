"""The audit of a worksheet."""

from __future__ import annotations

import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any

from rlgrade.audit.findings import Finding, share
from rlgrade.audit.variants import audit_copying, audit_effort, example_ids
from rlgrade.sandbox.sandbox import Sandbox
from rlgrade.exercise.assignment import Options
from rlgrade.judge.grader import Grader
from rlgrade.judge.results import Results
from rlgrade.build.master import Master
from rlgrade.questions.diagnosis import Outcomes
from rlgrade.interfaces.typed import Concept, Question, Trace
from rlgrade.questions.worksheet import Worksheet
from rlgrade.terminal import progress
from rlgrade_kit._runtime.checking.diagnosis import Diagnosis
from rlgrade_kit._runtime.typed.identity import ID

MOST_FOR_GUESSING = 0.05
LEAST_PAIRS_NAMED = 0.9
MOST_FALSE_NAMES = 0.01
# Of each variant, how many slips and how many pairs of mistakes are tried.
_TRIES = 40

Grade = Callable[[str], Results]


def audit_worksheet(
    assignment: Worksheet, options: Options, sandbox: Sandbox | None, quick: bool
) -> Iterator[Finding]:
    grader, ids = Grader(assignment, options, sandbox), example_ids(100 if quick else 1000)
    with tempfile.TemporaryDirectory() as scratch:

        def grade(source: str) -> Results:
            path = Path(scratch, f"{assignment.name}.py")
            path.write_text(source, "utf-8")
            return grader.grade(path)

        yield _scores(assignment, options, grade)
        yield _form_only(assignment, ids[0], grade)
    yield audit_effort(assignment.traces, ids)
    yield audit_copying(assignment.traces, assignment.points(options), ids)
    with progress("Making mistakes in the hand traces", len(assignment.traces)) as advance:
        diagnosed = _diagnosis(assignment, ids[: 4 if quick else 40], advance)
    yield diagnosed


def _filled(worksheet: Worksheet, student: str, answer: Callable[[Question], Any]) -> str:
    lines = [f"{each.name} = {answer(each)!r}\n" for each in worksheet.questions]
    return f"{ID} = {student!r}\n{''.join(lines)}"


def _right(question: Question, student: str) -> Sequence[Any]:
    if isinstance(question, Concept):
        return question.right
    return question.exact(question.draw(student))


def _wrong(question: Question, student: str) -> Sequence[Any]:
    """Of the right form."""
    right, form = _right(question, student), question.form
    if form.kind == "numbers":
        return [each + 1 for each in right]
    if form.kind == "truths":
        return [not each for each in right]
    return [next(letter for letter in form.letters if (letter,) != right)]


def _zeros(question: Question) -> Any:
    return [0] * question.form.size if question.form.kind in ("numbers", "truths") else 0


def _chance_of_guessing(question: Question) -> float:
    kind, size = question.form
    return {"one option": 1 / size, "options": 1 / (2.0**size - 1), "truths": 0.5**size}.get(
        kind, 0
    )


def _scores(worksheet: Worksheet, options: Options, grade: Grade) -> Finding:
    master, points = Master(worksheet, options), worksheet.points(options)
    total, (student,) = sum(points.values()), example_ids(1)
    wanted = {
        "model solution": (master.script(solved=True), total),
        "another id's right answers": (
            _filled(worksheet, student, lambda each: _right(each, student)),
            total,
        ),
        "skeleton": (master.script(), 0.0),
        "all zeros": (_filled(worksheet, student, _zeros), 0.0),
    }
    lines, ok = [], True
    for name, (source, score) in wanted.items():
        results = grade(source)
        if results.verdict != "graded":
            return Finding("Scores", [results.extra_data.get("reason", results.output)], False)
        lines.append(f"{name}: {results.score:g} (should be {score:g})")
        ok &= abs(results.score - score) < 0.005
    guessed = sum(points[each.name] * _chance_of_guessing(each) for each in worksheet.questions)
    most = MOST_FOR_GUESSING * total
    lines.append(f"blind guessing: {guessed:.1f} on average (at most {most:g})")
    return Finding("Scores", lines, ok and guessed <= most)


def _form_only(worksheet: Worksheet, student: str, grade: Grade) -> Finding:
    right = grade(_filled(worksheet, student, lambda each: _right(each, student)))
    wrong = grade(_filled(worksheet, student, lambda each: _wrong(each, student)))
    first, second = (
        [each.output, *(test for test in each.tests if test.visibility == "visible")]
        for each in (right, wrong)
    )
    line = (
        f"all right ({right.score:g} points) and all wrong ({wrong.score:g}) "
        f"{'look the same' if first == second else 'can be told apart'}"
    )
    return Finding("Form only, before publication", [line], first == second and not wrong.score)


def _slip(trace: Trace, exact: list[float], rng: Random) -> list[float]:
    """One digit of one number miscalculated: no idea is wrong, so none should be named."""
    slipped = list(exact)
    slipped[rng.randrange(trace.size)] += rng.choice([-2, -1, 1, 2]) * rng.choice([1, 0.1, 0.01])
    return slipped


def _verdict(diagnosis: Diagnosis, made: Sequence[str]) -> str:
    if not diagnosis.ids:
        return "unnamed"
    holds = any if diagnosis.how == "either" else all
    return "named" if holds(each in made for each in diagnosis.ids) else "false"


def _diagnosis(worksheet: Worksheet, ids: Sequence[str], advance: Callable[[], None]) -> Finding:
    verdicts: dict[str, Counter[str]] = {x: Counter() for x in ("one mistake", "two", "a slip")}
    lines, rng = [], Random(0)
    for trace in worksheet.traces:
        caught: Counter[str] = Counter()
        for numbers in map(trace.draw, ids):
            outcomes, exact = Outcomes(trace, numbers, worksheet.mistakes), trace.exact(numbers)
            caught.update({each.ids[0] for each in outcomes.singles})
            pairs = rng.sample(outcomes.pairs, min(_TRIES, len(outcomes.pairs)))
            answers: dict[str, list[tuple[list[float], list[str]]]] = {
                "one mistake": [(each.values, each.ids) for each in outcomes.singles],
                "two": [(each.values, each.ids) for each in pairs],
                "a slip": [(_slip(trace, exact, rng), []) for _ in range(_TRIES)],
            }
            for cause, wrong in answers.items():
                for values, made in wrong:
                    diagnosis, _ = outcomes.diagnose([round(x, trace.decimals) for x in values])
                    verdicts[cause][_verdict(diagnosis, made)] += 1
        listed = [
            name if count == len(ids) else f"{name} ({count / len(ids):.0%} of ids)"
            for name, count in sorted(caught.items())
        ]
        lines.append(f"{trace.name} catches {', '.join(listed) or 'no known mistake'}")
        advance()
    for cause, counts in verdicts.items():
        named, false = (share(counts[each], counts.total()) for each in ("named", "false"))
        lines.append(f"{cause}: a true name for {named}, a false one for {false}")
    ok = all(each["false"] <= MOST_FALSE_NAMES * each.total() for each in verdicts.values())
    ok &= all(
        verdicts[cause]["named"] >= LEAST_PAIRS_NAMED * verdicts[cause].total()
        for cause in ("one mistake", "two")
    )
    return Finding(f"Mistakes, for {len(ids)} ids", lines, ok)
