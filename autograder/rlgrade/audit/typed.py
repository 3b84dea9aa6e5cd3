"""The audit of typed answers."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from itertools import chain
from random import Random
from typing import Any

from rlgrade.audit.bench import Bench, Experiment, Job
from rlgrade.audit.measurement import Measurement, share
from rlgrade.audit.variants import audit_copying, audit_effort, example_ids
from rlgrade.diagnosis.hypotheses import Hypothesis
from rlgrade.interfaces.trace import Trace
from rlgrade.interfaces.typed import Concept
from rlgrade.judge.results import Results
from rlgrade_core.feedback.explain import Explanation
from rlgrade_core.typed.identity import ID

MOST_FOR_GUESSING = 0.05
LEAST_PAIRS_NAMED = 0.9
MOST_FALSE_NAMES = 0.01
# Of each variant, how many slips and how many pairs of mistakes are tried.
_TRIES = 40

Question = Concept | Trace


def experiment(bench: Bench) -> Experiment:
    jobs: list[Job] = [(audit_questions, ())]
    if bench.of_kind(Trace):
        jobs += [(_audit_variants, ()), (_audit_diagnosis, ())]
    return Experiment("Trying the typed answers", jobs, chain.from_iterable)


def audit_questions(bench: Bench) -> list[Measurement]:
    """Measure what right, idle and guessed answers earn, and what is shown before publication."""
    questions: list[Question] = [*bench.of_kind(Concept), *bench.of_kind(Trace)]
    (student,) = example_ids(1)

    def grade(answer: Callable[[Question, str], Any]) -> Results:
        lines = [f"{each.name} = {answer(each, student)!r}\n" for each in questions]
        return bench.grade(f"{ID} = {student!r}\n{''.join(lines)}")

    right, wrong, zeros = map(grade, (_right, _wrong, _zeros))
    worth = sum(bench.points[each.name] for each in questions)
    guessed = sum(bench.points[each.name] * _chance_of_guessing(each) for each in questions)
    most = MOST_FOR_GUESSING * sum(bench.points.values())
    lines = [
        f"another id's right answers: {right.score:g} (should be {worth:g})",
        f"all zeros: {zeros.score:g} (should be 0)",
        f"blind guessing: {guessed:.1f} on average (at most {most:g})",
    ]
    if guessed > most:
        easiest = max(questions, key=lambda q: bench.points[q.name] * _chance_of_guessing(q))
        lines.append(f"  most on {easiest.name}: give it more options, or fewer points")
    ok = abs(right.score - worth) < 0.005 and not zeros.score and guessed <= most
    scores = Measurement("Scores of typed answers", lines, ok)
    first, second = (
        [each.output, *(test for test in each.tests if test.visibility == "visible")]
        for each in (right, wrong)
    )
    line = (
        f"all right ({right.score:g} points) and all wrong ({wrong.score:g}) "
        f"{'look the same' if first == second else 'can be told apart'}"
    )
    is_hidden = first == second and not wrong.score
    return [scores, Measurement("Form only, before publication", [line], is_hidden)]


def _audit_variants(bench: Bench) -> list[Measurement]:
    traces, ids = bench.of_kind(Trace), example_ids(100 if bench.quick else 1000)
    return [audit_effort(traces, ids), audit_copying(traces, bench.points, ids)]


def _right(question: Question, student: str) -> Sequence[Any]:
    if isinstance(question, Concept):
        return list(question.right) or ["none"]
    return question.exact(question.draw(student))


def _wrong(question: Question, student: str) -> Sequence[Any]:
    """A wrong answer of the right form."""
    right, form = _right(question, student), question.form
    if form.kind == "numbers":
        return [each + 1 for each in right]
    if form.kind == "truths":
        return [not each for each in right]
    return [next(letter for letter in form.letters if [letter] != right)]


def _zeros(question: Question, student: str) -> Any:
    return [0] * question.form.size if question.form.kind in ("numbers", "truths") else 0


def _chance_of_guessing(question: Question) -> float:
    kind, size = question.form
    chances = {"one option": 1 / size, "options": 1 / (2.0**size - 1), "truths": 0.5**size}
    return chances.get(kind, 0)


def _slip(trace: Trace, exact: list[float], rng: Random) -> list[float]:
    """The answer with one digit miscalculated. No idea is wrong, so none should be named."""
    slipped = list(exact)
    slipped[rng.randrange(trace.size)] += rng.choice([-2, -1, 1, 2]) * rng.choice([1, 0.1, 0.01])
    return slipped


def _verdict(why: Explanation, made: Sequence[str]) -> str:
    if not why.finding.ids:
        return "unnamed"
    holds = any if why.finding.are_alternatives else all
    return "named" if holds(each in made for each in why.finding.ids) else "false"


def _answers(hypotheses: Iterable[Hypothesis], trace: Trace) -> list[tuple[list[float], list[str]]]:
    """The wrong answers that a student could type, each with the ids that lead to it."""
    found = []
    for each in hypotheses:
        (case,) = each.among.cases
        for (values,) in each.expected(case)[0].outcomes:
            if len(values) == trace.size and all(map(math.isfinite, values)) and each.departs(case):
                found.append((values, each.ids))
    return found


def _audit_diagnosis(bench: Bench) -> list[Measurement]:
    """Measure how often the answers to hand traces get a true name, and a false one."""
    ids = example_ids(4 if bench.quick else 40)
    verdicts: dict[str, Counter[str]] = {x: Counter() for x in ("one mistake", "two", "a slip")}
    lines, rng = [], Random(0)
    for trace in bench.of_kind(Trace):
        caught: Counter[str] = Counter()
        for numbers in map(trace.draw, ids):
            hypotheses = trace.hypotheses(numbers, bench.assignment.mistakes_of(trace))
            singles, exact = _answers(hypotheses.evident, trace), trace.exact(numbers)
            pairs = _answers(hypotheses.pairs(), trace)
            caught.update({made[0] for _, made in singles})
            answers: dict[str, list[tuple[list[float], list[str]]]] = {
                "one mistake": singles,
                "two": rng.sample(pairs, min(_TRIES, len(pairs))),
                "a slip": [(_slip(trace, exact, rng), []) for _ in range(_TRIES)],
            }
            explained = cache(partial(trace.explain, hypotheses))  # many answers are alike
            for cause, wrong in answers.items():
                for values, made in wrong:
                    why = explained(tuple(round(x, trace.decimals) for x in values))
                    verdicts[cause][_verdict(why, made)] += 1
        listed = [
            name if count == len(ids) else f"{name} ({count / len(ids):.0%} of ids)"
            for name, count in sorted(caught.items())
        ]
        lines.append(f"{trace.name} catches {', '.join(listed) or 'no known mistake'}")
    for cause, counts in verdicts.items():
        named, false = (share(counts[each], counts.total()) for each in ("named", "false"))
        lines.append(f"{cause}: a true name for {named}, a false one for {false}")
    ok = all(each["false"] <= MOST_FALSE_NAMES * each.total() for each in verdicts.values())
    ok &= all(
        verdicts[cause]["named"] >= LEAST_PAIRS_NAMED * verdicts[cause].total()
        for cause in ("one mistake", "two")
    )
    return [Measurement(f"Mistakes, for {len(ids)} ids", lines, ok)]
