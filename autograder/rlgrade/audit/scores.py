"""The scores of the model solution, and of programs that do no work."""

from __future__ import annotations

import json
from functools import partial
from typing import Any

from rlgrade.audit.bench import Bench
from rlgrade.audit.findings import Finding
from rlgrade.exercise.suite import Suite
from rlgrade.terminal import progress
from rlgrade_core.values.base import shape_of
from rlgrade_core.values.experience import Rng
from rlgrade_core.values.outputs import as_returned
from rlgrade_core.values.plain import plain

SEEDS = 20
MOST_FOR_A_TABLE = 0.05

# These answer from the public cases' expected values, matched by the arguments or by their shape.
_FAKES = """
import json
import numpy as np
from rlgrade_core.values.plain import plain

def key(arguments):
    given = [None if hasattr(a, "random") else getattr(a, "outcomes", a) for a in arguments]
    return json.dumps(list(map(plain, given)))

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

def noise(shapes):
    def answer(*arguments):
        made = zeros(shapes)(*arguments)
        noisy = [np.random.random(np.shape(each)) for each in (made if shapes[1:] else [made])]
        return tuple(noisy) if shapes[1:] else noisy[0]
    return answer

def unchanged(*arguments):
    return next((a for a in arguments if isinstance(a, np.ndarray)), arguments[0])
"""


def audit_scores(bench: Bench) -> Finding:
    total = sum(bench.points.values())
    seeds = range(2 if bench.quick else SEEDS)
    scores = []
    with progress("Grading the model solution", len(seeds)) as advance:
        for seed in seeds:
            results = bench.grade(bench.master.script(solved=True), seed)
            if results.verdict != "graded":
                return Finding("Scores", [results.extra_data.get("reason", results.output)], False)
            scores.append(results.score)
            advance()
    idle = {"skeleton": (bench.master.script(), 0.0)}
    fakes = {
        "all zeros": (_fakes(bench, partial(_shaped, "zeros")), 0.0),
        "noise": (_fakes(bench, partial(_shaped, "noise")), 0.0),
        "the input, unchanged": (_fakes(bench, lambda suite: "unchanged"), 0.0),
        "a table of all public answers": (_fakes(bench, _table), MOST_FOR_A_TABLE * total),
    }
    lines = [f"model solution: {min(scores):g} of {total:g} at worst, on {len(scores)} seeds"]
    ok = abs(min(scores) - total) < 0.005
    for name, (source, most) in (idle | fakes if bench.suites else idle).items():
        score = bench.grade(source).score
        lines.append(f"{name}: {score:g} (at most {most:g})")
        ok &= score <= most
    return Finding("Scores", lines, ok)


def _fakes(bench: Bench, expression: Any) -> str:
    return _FAKES + "".join(
        f"{suite.name} = {expression(suite)}\n" for suite in bench.suites.values()
    )


def _answers(suite: Suite) -> dict[str, Any]:
    answers = {}
    for case in suite.public_cases:
        parts = as_returned(case.expected[0].outcomes[0], case.outputs)
        given = [
            None if isinstance(a, Rng) else plain(getattr(a, "outcomes", a))
            for a in case.inputs.values()
        ]
        answers[json.dumps(given)] = parts if len(parts) > 1 else parts[0]
    return answers


def _table(suite: Suite) -> str:
    return f"table({_answers(suite)!r})"


def _shaped(fake: str, suite: Suite) -> str:
    case = suite.hidden[0][0]
    parts = as_returned(case.expected[0].outcomes[0], case.outputs)
    return f"{fake}({[len(shape_of(part)) for part in parts]})"
