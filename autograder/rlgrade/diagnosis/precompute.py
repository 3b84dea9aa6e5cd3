"""A function's self-check as data: inputs, expected numbers, and the outputs of known mistakes.

`rlgrade_kit._runtime.selfcheck.function` reads it.
"""

from __future__ import annotations

import gzip
import json
import math
from typing import Any

from rlgrade.diagnosis.examples import example_of, miniature, divergence_of, smallest_for, variant
from rlgrade.diagnosis.hypotheses import Models
from rlgrade.exercise.suite import Suite, Trial
from rlgrade_kit._runtime.checking.cases import Case
from rlgrade_kit._runtime.checking.distribution import Distribution

# Enough for any tolerance, and few enough to come out the same on every machine.
_DIGITS, _PLACES = 8, 11


def check_files(suite: Suite) -> dict[str, bytes]:
    """The advice is large, and is read only when a check fails."""
    probes = {"outputs": suite.exercise.outputs, "probes": [_case(p.case) for p in suite.probes]}
    return {
        f"{suite.name}.json": as_json(probes),
        f"{suite.name}.advice.json.gz": gzip.compress(as_json(_advice(suite)), 6, mtime=1),
    }


def as_json(data: Any) -> bytes:
    return json.dumps(data, separators=(",", ":")).encode() + b"\n"


def _advice(suite: Suite) -> dict[str, Any]:
    models = Models(suite)
    pools: list[dict[bytes, int]] = [{} for _ in suite.probes]
    known: dict[int, int] = {}

    def pooled(probe: int, laws: list[Distribution]) -> int:
        # Models keeps every list of laws, so its identity is safe to go by.
        if id(laws) not in known:
            known[id(laws)] = pools[probe].setdefault(as_json(_laws(laws)), len(pools[probe]))
        return known[id(laws)]

    hypotheses = dict.fromkeys(
        (tuple(each.ids), tuple(pooled(probe, each.laws(probe)) for probe in range(len(pools))))
        for each in [*models.evident, *models.pairs()]
    )
    shrunk = [(each, trial) for each in models.evident if (trial := smallest_for(suite, each))]
    small = [
        miniature(suite, probe) for probe in suite.probes if not (probe.lecture or probe.extreme)
    ]
    examples = _with_shorter_runs(suite, [*suite.probes, *small, *(trial for _, trial in shrunk)])
    positions = {_key(trial): position for position, trial in enumerate(examples)}
    divergences = []
    for hypothesis, trial in shrunk:
        laws, text = divergence_of(hypothesis, trial)
        divergences.append([hypothesis.ids[0], positions[_key(trial)], _laws(laws), text])
    named = {each.ids[0] for each in models.evident}
    return {
        "says": {each.id: each.says for each in suite.mistakes if each.id in named},
        "timeout_hint": suite.exercise.timeout_hint,
        "pools": [[json.loads(laws) for laws in pool] for pool in pools],
        "hypotheses": list(hypotheses),
        "examples": [[_case(t.case), *example_of(suite, t, not t.extreme)[1:]] for t in examples],
        "probe_positions": [positions[_key(probe)] for probe in suite.probes],
        "divergences": sorted(divergences, key=lambda divergence: divergence[1]),
    }


def _with_shorter_runs(suite: Suite, trials: list[Trial]) -> list[Trial]:
    """In order of size, so that the first to fail is wrong in its last episode and not before."""
    found = {_key(trial): trial for trial in reversed(trials)}
    for trial in (each for each in trials if not each.extreme):
        episodes = trial.arguments.get("episodes", []) if trial.case.call.repeats == 1 else []
        for end in range(1, len(episodes)):
            if shorter := variant(suite, trial, {**trial.arguments, "episodes": episodes[:end]}):
                found.setdefault(_key(shorter), shorter)
    return sorted(found.values(), key=lambda each: each.bulk)


def _key(trial: Trial) -> str:
    return json.dumps(trial.case.call)


def _case(case: Case) -> list[Any]:
    return [case.call, _laws(case.laws, case.unit), case.tolerance, case.unit]


def _laws(laws: list[Distribution], unit: float = 1.0) -> list[Any]:
    places = _PLACES - math.floor(math.log10(unit))
    return [
        [_rounded(law.outcomes, places), _rounded(law.chances, _PLACES)]
        + ([law.events, law.frozen, law.raises] if law.events or law.frozen or law.raises else [])
        for law in laws
    ]


def _rounded(nested: Any, places: int) -> Any:
    if isinstance(nested, list):
        return [_rounded(item, places) for item in nested]
    return nested and float(f"{round(nested, places):.{_DIGITS}g}") + 0.0
