"""The advice that a hand-out carries gives what the grader would say."""

import gzip
import json

import pytest

from rlgrade.authoring import Exercise, Group, Mistake, Output, episodes, part
from rlgrade.catalog import load_assignment
from rlgrade_core.cases.case import observe
from rlgrade_core.selfcheck.function import FunctionCheck
from rlgrade_core.worker.calls import Caller
from support import sample, small
from uploads import write


@part
def weight(gamma, t):
    return gamma**t


def total(rewards, gamma):
    return sum(weight(gamma, t) * reward for t, reward in enumerate(rewards))


TOTAL = Exercise(total, 100, [Group("g", episodes(length=(4, 6)))], outputs=[Output("G", "number")])
MISTAKES = [Mistake("undiscounted", "never discounts.", {weight: lambda right, gamma, t: 1})]
UNDISCOUNTED = "def total(rewards, gamma): return sum(rewards)"


def verdict_on(source, name, files, folder):
    """What the self-check that has these files says of a function."""
    write(folder, files)
    exec(source, namespace := {})
    check = FunctionCheck(name, json.loads(files[f"{name}.json"]), folder)
    calls = Caller(namespace[name], 0, {}).replies
    return check.verdict(observe(check.cases, calls), calls)


@pytest.fixture
def self_check(tmp_path):
    def run(source, change=lambda advice: advice):
        files = TOTAL.check_files(MISTAKES)
        advice = change(json.loads(gzip.decompress(files["total.advice.json.gz"])))
        files["total.advice.json.gz"] = gzip.compress(json.dumps(advice).encode())
        return verdict_on(source, "total", files, tmp_path)

    return run


def test_a_known_mistake_gets_the_graders_smallest_example(self_check, grade):
    verdict = self_check(UNDISCOUNTED)
    graded = grade(UNDISCOUNTED, assignment=small(TOTAL, mistakes=MISTAKES))
    assert list(verdict.mistakes) == ["undiscounted"]
    assert "print(total([0.0, 1.0], 0.5))" in verdict.details
    assert graded.check("total")["output"].startswith(verdict.details)


def test_an_unknown_mistake_gets_a_smaller_example_than_any_public_case(self_check):
    verdict = self_check("def total(rewards, gamma): return 77")
    assert not verdict.passed and not verdict.mistakes
    assert verdict.details.partition("print(total([")[2].partition("]")[0].count(",") <= 1
    assert "print(total([" in verdict.details


def test_the_small_example_comes_from_the_advice(self_check):
    def only_public(advice):
        kept = [advice["examples"][at] for at in advice["public_positions"]]
        return {**advice, "examples": kept, "public_positions": [0, 1], "divergences": []}

    details = self_check(UNDISCOUNTED, only_public).details
    assert "print(total([" in details and "total([0.0, 1.0], 0.5)" not in details


def test_a_pair_is_named_from_the_few_cases_that_hold_pairs(monkeypatch, tmp_path):
    monkeypatch.setattr("rlgrade.diagnosis.precompute._WORK_FOR_PAIRS", 0)
    monkeypatch.setattr("rlgrade.diagnosis.precompute._LEAST_FOR_PAIRS", 9)
    name, assignment = "eligibility_traces", load_assignment("multistep")
    exercise = assignment.exercises[assignment.names.index(name)]
    files = exercise.check_files(assignment.mistakes_of(exercise))
    pair = verdict_on(sample(f"{name}_last_step_and_replacing"), name, files, tmp_path)
    assert set(pair.mistakes) == {"last-step-dropped", "replacing-traces"}
    unknown = verdict_on(sample(f"{name}_pruned"), name, files, tmp_path)
    assert not unknown.passed and not unknown.mistakes
