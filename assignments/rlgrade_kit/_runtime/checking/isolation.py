"""Naming a known mistake beside an unknown one, from the cases that the unknown one leaves alone.

Of a function with several outputs, each is looked at by itself.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from rlgrade_kit._runtime.checking.cases import Case
from rlgrade_kit._runtime.checking.diagnosis import (
    MOST_MISTAKES,
    SAME_AS,
    H,
    Hypothesis,
    has_behaviour,
    most_specific,
)
from rlgrade_kit._runtime.checking.distribution import Distribution, Observation


def isolate(cases: Sequence[Case], seen: Sequence[Observation], singles: Sequence[H]) -> list[H]:
    """Those that are right wherever the student is, and alone give some of the wrong results."""
    found: dict[str, H] = {}
    for output in _with_amounts(cases[0]) if has_behaviour(seen) else ():
        answered = [i for i, case in enumerate(cases) if _is_answered(case, seen[i])]
        right = [i for i in answered if _fits(cases[i], seen[i], cases[i].expected, output)]
        possible = [
            each
            for each in singles
            if all(_fits(cases[i], seen[i], each.expected(i), output) for i in right)
        ]
        evidence: dict[str, list[H]] = {}
        for i in (i for i in answered if i not in right and not cases[i].lecture):
            alike = most_specific([h for h in possible if _shows(cases[i], seen[i], h, i, output)])
            if len({each.ids[0] for each in alike}) == 1:
                evidence.setdefault(alike[0].ids[0], []).append(alike[0])
        for name, each in evidence.items():
            if _is_enough(len(each), len(answered) - len(right)) and not name.startswith(SAME_AS):
                found.setdefault(name, each[0])
    return list(found.values())[: MOST_MISTAKES - 1]


def isolating_case(cases: Sequence[Case], seen: Sequence[Observation], single: Hypothesis) -> int:
    """The position of the smallest case that shows this mistake, or else of the first failure."""
    wrong = [i for i, case in enumerate(cases) if not case.accepts(seen[i])]
    showing = (
        i
        for i in wrong
        for output in _with_amounts(cases[i])
        if _is_answered(cases[i], seen[i])
        and not _fits(cases[i], seen[i], cases[i].expected, output)
        and _shows(cases[i], seen[i], single, i, output)
    )
    return next(showing, wrong[0])


def _is_enough(n_shown: int, n_wrong: int) -> bool:
    """On a case or two, an unknown bug may well give a known one's result."""
    return n_shown == n_wrong > 1 or (n_shown > 2 and 3 * n_shown >= n_wrong)


def _with_amounts(case: Case) -> list[int]:
    """A few actions agree by chance too easily."""
    kinds = enumerate(output.type for output in case.outputs)
    return [k for k, kind in kinds if not (kind.is_shown_whole or kind.is_context)]


def _is_answered(case: Case, seen: Observation) -> bool:
    return bool(seen.answers) and case.repeats == 1 and not case.extreme


def _shows(case: Case, seen: Observation, single: Hypothesis, position: int, output: int) -> bool:
    expected = single.expected(position)
    # A model that may give any of several results fits by chance.
    is_exact = len(expected[0].outcomes) == 1 and not expected[0].is_vague
    is_telling = case.is_telling(seen.answers[0][0][output : output + 1])
    return is_exact and is_telling and _fits(case, seen, expected, output)


def _fits(case: Case, seen: Observation, expected: Sequence[Distribution], output: int) -> bool:
    if len(case.outputs) == 1:
        return case.accepts(seen, expected)
    one = slice(output, output + 1)
    return replace(case, outputs=case.outputs[one]).accepts(
        seen._replace(answers=[(answer[one], count) for answer, count in seen.answers]),
        [replace(each, outcomes=[x[one] for x in each.outcomes]) for each in expected],
    )
