"""Sample programs, written apart from the mistake models, whose first line says what to expect."""

from __future__ import annotations

import re
from functools import partial
from pathlib import Path
from typing import NamedTuple

from rlgrade.audit.bench import Bench
from rlgrade.audit.findings import Finding, share
from rlgrade.faults import SetupError
from rlgrade.judge.results import TestResult
from rlgrade.terminal import progress

LEAST_CAUGHT_BY_SELF_CHECK = 0.95
LEAST_NAMED = 0.9
MOST_MISNAMED = 0.01
_SEEDS = 20
# The quick form grades at most so many, spread evenly.
_FEW = 40
_CREDIT_SEEDS, _FEW_OF_CREDITED = 4, 5


class Sample(NamedTuple):
    """`mistakes` is empty for a correct program."""

    path: Path
    source: str
    function: str
    mistakes: set[str]


def read_samples(bench: Bench) -> list[Sample]:
    samples = []
    paths = {
        path: names
        for folder, names in bench.folders.items()
        for path in sorted((folder / "samples").rglob("*.py"))
    }
    for path, names in paths.items():
        source = path.read_text("utf-8-sig")
        label = re.match(r"#.*Expected: (.+)", source)
        defined = [n for n in names if re.search(rf"^(def |class )?{n}\b", source, re.M)]
        if not label or not defined:
            raise SetupError(
                f"{path} should start with `# Expected: correct` or `# Expected: some-id`, "
                "and define a graded function."
            )
        ids = set(re.findall(r"[\w-]+", label[1])) - {"correct"}
        if defined[-1] in bench.functions:
            samples.append(Sample(path, source, defined[-1], ids))
    return samples


def audit_samples(bench: Bench) -> Finding:
    samples = read_samples(bench)
    if bench.quick and len(samples) > _FEW:
        samples = samples[:: len(samples) // _FEW + 1]
    correct = [sample for sample in samples if not sample.mistakes]
    wrong = [sample for sample in samples if sample.mistakes]
    nameable = [each for each in wrong if "unlisted" not in each.mistakes]
    seeds = range(1 if bench.quick else _SEEDS)
    harmed: list[str] = []
    unpunished: list[str] = []
    uncaught: list[str] = []
    unnamed: list[str] = []
    misnamed: list[str] = []
    by_cost: list[Sample] = []
    unsteady: list[str] = []
    with progress("Grading the samples", len(samples)) as advance:
        for sample in samples:
            name = sample.path.name
            graded = partial(_tests, bench, sample)
            tests = [test for seed in ([0] if sample.mistakes else seeds) for test in graded(seed)]
            with bench.runner(sample.source) as runner:
                runner.load(sample.function, 0)
                offline = bench.self_check(sample.function, runner.call)
            has_full_marks = bool(tests) and _lost(tests) <= 0
            ids = {each for test in tests for each in test.extra_data["mistakes"]}
            diagnoses = [ids, set(offline.mistakes)]
            if not sample.mistakes:
                harmed += [name] * (not has_full_marks or not offline.passed)
            else:
                unpunished += [name] * has_full_marks
                if ids and any(each.extra_data.get("is_whole") for each in tests):
                    by_cost.append(sample)
                    is_tried = not bench.quick or len(by_cost) % _FEW_OF_CREDITED == 1
                    others = map(graded, range(1, _CREDIT_SEEDS * is_tried))
                    unsteady += [name] * any(_lost(each) != _lost(tests) for each in others)
                uncaught += [name] * offline.passed
                are_alternatives = "Or, with the same results" in offline.details
                is_false = any(_is_false(each, sample, are_alternatives) for each in diagnoses)
                misnamed += [f"{name} ({', '.join(sorted(ids))})"] * is_false
                is_named = all(each & sample.mistakes for each in diagnoses)
                unnamed += [name] * (sample in nameable and not is_named)
            advance()

    def line(text: str, failures: list[str], out_of: list[Sample]) -> str:
        listed = "".join(f"\n  not: {name}" for name in failures)
        return f"{text}: {share(len(out_of) - len(failures), len(out_of))}{listed}"

    lines = [
        line(
            f"correct, with full marks on {len(seeds)} seeds and in the self-check", harmed, correct
        ),
        line("wrong, and lost points", unpunished, wrong),
        line("wrong, and caught by the self-check", uncaught, wrong),
        line("with catalogued mistakes only, and given a true name", unnamed, nameable),
        line("wrong, and given no false name", misnamed, wrong),
        line("charged for their names, and the same on other seeds", unsteady, by_cost),
    ]
    ok = (
        not harmed
        and not unpunished
        and not unsteady
        and len(uncaught) <= (1 - LEAST_CAUGHT_BY_SELF_CHECK) * len(wrong)
        and len(unnamed) <= (1 - LEAST_NAMED) * len(nameable)
        and (not misnamed or len(misnamed) < MOST_MISNAMED * len(wrong))
    )
    return Finding("Sample programs", lines if samples else ["there are none"], ok)


def _tests(bench: Bench, sample: Sample, seed: int) -> list[TestResult]:
    return [e for e in bench.grade(sample.source, seed).tests if e.tags == [sample.function]]


def _lost(tests: list[TestResult]) -> float:
    return round(sum(each.max_score - each.score for each in tests), 5)


def _is_false(ids: set[str], sample: Sample, are_alternatives: bool) -> bool:
    """Of alternatives, one must be true; otherwise every name must be."""
    return bool(ids) and not (ids & sample.mistakes if are_alternatives else ids <= sample.mistakes)
