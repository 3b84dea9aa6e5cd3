"""The scores of the model solution, and of programs that do no work."""

from __future__ import annotations

import json
from typing import Any

from rlgrade.audit.bench import Bench
from rlgrade.audit.findings import Finding
from rlgrade.diagnosis.hypotheses import as_returned
from rlgrade.exercise.suite import Suite
from rlgrade.terminal import progress
from rlgrade_kit._runtime.values.answers import shape_of

SEEDS = 20
MOST_FOR_A_TABLE = 0.05

# These answer from the public cases' expected values, matched by the arguments or by their shape.
_FAKES = """
import json
import numpy as np
from rlgrade_kit._runtime.values.plain import encode, Rng

def key(arguments):
    given = [Rng() if isinstance(a, np.random.Generator) else a for a in arguments]
    return json.dumps(encode(given))

def table(answers):
    return lambda *arguments: answers[key(arguments)]

def zeros(shapes):
    def answer(*arguments):
        tables = [a for a in arguments if isinstance(a, np.ndarray)]
        counts = [a for a in arguments if type(a) is int]
        sizes = list(tables[0].shape if tables else counts[:2] or [len(arguments[0])])
        made = [np.zeros((sizes * 3)[:dimensions]) for dimensions in shapes]
        return tuple(made) if len(made) > 1 else made[0]
    return answer

def unchanged(*arguments):
    return next((a for a in arguments if isinstance(a, np.ndarray)), arguments[0])
"""


def audit_scores(bench: Bench) -> Finding:
    total = sum(bench.assignment.points(bench.options).values())
    seeds = range(2 if bench.quick else SEEDS)
    scores = []
    with progress("Grading the model solution", len(seeds)) as advance:
        for seed in seeds:
            results = bench.grade(bench.master.script(solved=True), seed)
            if results.verdict != "graded":
                return Finding("Scores", [results.extra_data.get("reason", results.output)], False)
            scores.append(results.score)
            advance()
    idle = {
        "skeleton": (bench.master.script(), 0.0),
        "all zeros": (_fakes(bench, _zeros), 0.0),
        "the input, unchanged": (_fakes(bench, lambda suite: "unchanged"), 0.0),
        "a table of all public answers": (_fakes(bench, _table), MOST_FOR_A_TABLE * total),
    }
    lines = [f"model solution: {min(scores):g} of {total:g} at worst, on {len(scores)} seeds"]
    ok = abs(min(scores) - total) < 0.005
    for name, (source, most) in idle.items():
        score = bench.grade(source).score
        lines.append(f"{name}: {score:g} (at most {most:g})")
        ok &= score <= most
    return Finding("Scores", lines, ok)


def _fakes(bench: Bench, expression: Any) -> str:
    return _FAKES + "".join(f"{suite.name} = {expression(suite)}\n" for suite in bench.suites)


def _answers(suite: Suite) -> dict[str, Any]:
    answers = {}
    for case in (probe.case for probe in suite.probes):
        parts = as_returned(case.laws[0].outcomes[0], case.outputs)
        answers[json.dumps(case.call.arguments)] = parts if len(parts) > 1 else parts[0]
    return answers


def _table(suite: Suite) -> str:
    return f"table({_answers(suite)!r})"


def _zeros(suite: Suite) -> str:
    case = suite.probes[0].case
    return (
        f"zeros({[len(shape_of(p)) for p in as_returned(case.laws[0].outcomes[0], case.outputs)]})"
    )
