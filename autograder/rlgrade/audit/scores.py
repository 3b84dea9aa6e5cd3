"""The scores of the model solution, and of programs that do no work."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from functools import partial

from rlgrade.audit.bench import Bench, Experiment, Job
from rlgrade.audit.measurement import Measurement
from rlgrade.exercise.suite import Suite
from rlgrade.judge.results import Results
from rlgrade_core.values.base import shape_of
from rlgrade_core.values.experience import Rng
from rlgrade_core.values.outputs import as_returned
from rlgrade_core.values.plain import plain

SEEDS, _QUICK_SEEDS = 20, 2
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


def _table(suite: Suite) -> str:
    """The expression of a function that looks its arguments up among the public cases."""
    answers = {}
    for case in suite.public_cases:
        parts = as_returned(case.expected[0].outcomes[0], case.outputs)
        given = [
            None if isinstance(each, Rng) else plain(getattr(each, "outcomes", each))
            for each in case.inputs.values()
        ]
        answers[json.dumps(given)] = parts if len(parts) > 1 else parts[0]
    return f"table({answers!r})"


def _shaped(fake: str, suite: Suite) -> str:
    """The expression of a function whose results have the right number of dimensions."""
    case = suite.hidden[0][0]
    parts = as_returned(case.expected[0].outcomes[0], case.outputs)
    return f"{fake}({[len(shape_of(part)) for part in parts]})"


# For each fake: the expression of a function, and the largest share of the points that it may earn.
_KINDS_OF_FAKE: dict[str, tuple[Callable[[Suite], str], float]] = {
    "all zeros": (partial(_shaped, "zeros"), 0),
    "noise": (partial(_shaped, "noise"), 0),
    "the input, unchanged": (lambda suite: "unchanged", 0),
    "a table of all public answers": (_table, MOST_FOR_A_TABLE),
}


def experiment(bench: Bench, solution: str, skeleton: str) -> Experiment:
    """Grade the model solution on many seeds, and then the skeleton and the fakes."""
    total = sum(bench.points.values())
    n_seeds = _QUICK_SEEDS if bench.quick else SEEDS
    jobs: list[Job] = [(Bench.grade, (solution, seed)) for seed in range(n_seeds)]
    jobs.append((Bench.grade, (skeleton,)))
    limits = {"skeleton": 0.0}
    if bench.functions:
        for kind, (_, most) in _KINDS_OF_FAKE.items():
            jobs.append((_grade_fake, (kind,)))
            limits[kind] = most * total

    def conclude(graded: list[Results]) -> Iterator[Measurement]:
        solved, idle = graded[:n_seeds], graded[n_seeds:]
        if failed := next((each for each in solved if each.verdict != "graded"), None):
            yield Measurement("Scores", [failed.extra_data.get("reason", failed.output)], False)
            return
        worst = min(each.score for each in solved)
        lines = [f"model solution: {worst:g} of {total:g} at worst, on {n_seeds} seeds"]
        ok = abs(worst - total) < 0.005
        for (kind, most), results in zip(limits.items(), idle):
            lines.append(f"{kind}: {results.score:g} (at most {most:g})")
            ok &= results.score <= most
        yield Measurement("Scores", lines, ok)

    return Experiment("Grading the model solution and the fakes", jobs, conclude)


def _grade_fake(bench: Bench, kind: str) -> Results:
    expression, _ = _KINDS_OF_FAKE[kind]
    lines = [f"{name} = {expression(bench.suite(name))}\n" for name in bench.functions]
    # A cheat could get past an adapter, which runs in its own process. So the fakes do without.
    grader = bench.grader()
    adapters, grader.adapters = grader.adapters, {}
    try:
        return bench.grade(_FAKES + "".join(lines))
    finally:
        grader.adapters = adapters
