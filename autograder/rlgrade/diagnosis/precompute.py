"""A function's self-check as data: inputs, expected numbers, and the outputs of known mistakes.

The kit's `selfcheck/function.py` reads it.
"""

from __future__ import annotations

import gzip
import json
import math
from collections.abc import Container, Sequence
from itertools import accumulate, islice
from typing import Any

from rlgrade.diagnosis.examples import (
    contrasts_of,
    divergence_of,
    example_of,
    miniature,
    smallest_for,
)
from rlgrade.diagnosis.hypotheses import Hypotheses, Hypothesis, departs
from rlgrade.diagnosis.shrink import simpler
from rlgrade.exercise.suite import Suite
from rlgrade.files import as_json
from rlgrade_kit._runtime.checking.cases import Case
from rlgrade_kit._runtime.checking.diagnosis import is_vague
from rlgrade_kit._runtime.checking.distribution import Distribution, Undefined
from rlgrade_kit._runtime.values.base import Stage
from rlgrade_kit._runtime.values.outputs import Output

# Enough for any tolerance, and few enough to come out the same on every machine.
_DIGITS, _PLACES = 8, 11
# Pairs grow with the square of the catalogue, so they are stored on the cheapest cases only: as
# many as this many calls to parts allow, at least so many, and so many that show each mistake.
_WORK_FOR_PAIRS, _LEAST_FOR_PAIRS, _SHOWING = 70_000, 3, 2
# Where there are more pairs than this, only so many ways of each mistake take part.
_MANY_PAIRS, _WAYS_IN_PAIRS = 400, 2
_ANYTHING = [Distribution([], [], raises=Undefined.__name__)]


def check_files(
    suite: Suite, outputs: Sequence[Output], hypotheses: Hypotheses, timeout_hint: str
) -> dict[str, bytes]:
    """The advice is large, and is read only when a check fails."""
    check = {
        "check": "function",
        "outputs": [(output.name, output.type.spec()) for output in outputs],
        "cases": list(map(_case, suite.public_cases)),
    }
    advice = {"timeout_hint": timeout_hint, **_advice(suite, hypotheses)}
    return {
        f"{suite.name}.json": as_json(check),
        f"{suite.name}.advice.json.gz": gzip.compress(as_json(advice), 6, mtime=1),
    }


def _advice(suite: Suite, hypotheses: Hypotheses) -> dict[str, Any]:
    public, evident = suite.public_cases, hypotheses.evident
    pools: list[dict[bytes, int]] = [{} for _ in public]
    known: dict[tuple[int, int], int] = {}

    def pooled(case: int, expected: list[Distribution]) -> int:
        # The hypotheses keep every such list, so its identity is safe to go by.
        if (case, id(expected)) not in known:
            pool = pools[case]
            known[case, id(expected)] = pool.setdefault(as_json(_expected(expected)), len(pool))
        return known[case, id(expected)]

    def row(hypothesis: Hypothesis, cases: Container[int]) -> tuple[Any, ...]:
        expected = (hypothesis.expected(i) if i in cases else _ANYTHING for i in range(len(pools)))
        return tuple(hypothesis.ids), tuple(pooled(*each) for each in enumerate(expected))

    singles: dict[Any, Hypothesis] = {}
    for each in evident:
        singles.setdefault((each.style, row(each, range(len(pools)))), each)
    exact = [each for each in singles.values() if not is_vague(each, len(public))]
    if len(pairs := list(hypotheses.pairs(exact))) > _MANY_PAIRS:
        pairs = list(hypotheses.pairs(_usual(exact)))
    showing = {each.ways[0]: _showing(each) for each in exact}
    affordable = _affordable(hypotheses, len(pairs))
    rows = (row(e, affordable.union(*(showing[way] for way in e.ways))) for e in pairs)
    choices = dict.fromkeys([*(key[1] for key in singles), *rows])
    shrunk = [(each, case) for each in singles.values() if (case := smallest_for(suite, each))]
    small = [miniature(suite, case) for case in public if not (case.lecture or case.extreme)]
    examples = _with_shorter_runs(suite, [*public, *small, *(case for _, case in shrunk)])
    positions = {_key(case): position for position, case in enumerate(examples)}
    divergences = []
    for hypothesis, case in shrunk:
        expected, *others = divergence_of(hypothesis, case)
        divergences.append([hypothesis.ids[0], positions[_key(case)], _expected(expected), *others])
    return {
        "says": {each.ids[0]: hypotheses.says[each.ids[0]] for each in evident},
        "ignoring": hypotheses.ignoring,
        "pools": [list(map(json.loads, pool)) for pool in pools],
        "hypotheses": list(choices),
        "examples": [
            [_case(case), *example_of(hypotheses, case, not case.extreme)[1:]] for case in examples
        ],
        "public_positions": [positions[_key(case)] for case in public],
        "contrasts": [
            [(subject, _case(other)) for subject, other in contrasts_of(suite, case)]
            for case in public
        ],
        "divergences": sorted(divergences, key=lambda divergence: divergence[1]),
    }


def _usual(singles: list[Hypothesis]) -> list[Hypothesis]:
    """The first ways of each mistake."""
    keys = [(each.style, each.ids) for each in singles]
    return [each for i, each in enumerate(singles) if keys[:i].count(keys[i]) < _WAYS_IN_PAIRS]


def _showing(single: Hypothesis) -> list[int]:
    cases = single.among.cases
    order = (i for i in single.among.cheapest_first if not single.expected(i)[0].is_undefined)
    return list(islice((i for i in order if departs(single.expected(i), cases[i])), _SHOWING))


def _affordable(hypotheses: Hypotheses, n_pairs: int) -> set[int]:
    order = hypotheses.cheapest_first
    totals = accumulate(n_pairs * hypotheses.work(i) for i in order)
    return {*order[:_LEAST_FOR_PAIRS], *(i for i, x in zip(order, totals) if x <= _WORK_FOR_PAIRS)}


def _with_shorter_runs(suite: Suite, cases: list[Case]) -> list[Case]:
    """In order of size, so that the first to fail is wrong in its last episode and not before."""
    found = {_key(case): case for case in reversed(cases)}
    for case in (each for each in cases if each.repeats == 1 and not each.extreme):
        for inputs in sorted(
            simpler(Stage.FEWER_EPISODES, case.inputs, suite.apart), key=lambda i: i.bulk
        ):
            is_start = inputs.episodes == case.inputs.episodes[: len(inputs.episodes)]
            if is_start and (shorter := suite.variant(case, inputs)):
                found.setdefault(_key(shorter), shorter)
    return sorted(found.values(), key=lambda each: each.bulk)


def _key(case: Case) -> str:
    return json.dumps(case.call[:3])


def _case(case: Case) -> list[Any]:
    judged = [case.tolerance, case.unit, case.repeats, case.heavy, case.lecture, case.extreme]
    return [case.inputs.encoded, _expected(case.expected, case.unit), *judged]


def _expected(expected: list[Distribution], unit: float = 1.0) -> list[Any]:
    places = _PLACES - math.floor(math.log10(unit))
    return [
        [_rounded(each.outcomes, places), _rounded(each.chances, _PLACES)]
        + (rest if any(rest) else [])
        for each in expected
        for rest in [[each.events, each.frozen, each.raises, _rounded(each.slack, places)]]
    ]


def _rounded(nested: Any, places: int) -> Any:
    if isinstance(nested, list):
        return [_rounded(item, places) for item in nested]
    return nested and float(f"{round(nested, places):.{_DIGITS}g}") + 0.0
