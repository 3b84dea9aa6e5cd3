"""The advice that a hand-out carries gives what the grader would say."""

import gzip
import json

import pytest

from rlgrade.audit.bench import calls_to
from rlgrade.authoring import Exercise, Group, Mistake, Output, episodes, part
from rlgrade_core.cases.case import observe
from rlgrade_core.selfcheck.function import FunctionCheck
from support import small
from uploads import write


@part
def weight(gamma, t):
    return gamma**t


def total(rewards, gamma):
    return sum(weight(gamma, t) * reward for t, reward in enumerate(rewards))


TOTAL = Exercise(total, 100, [Group("g", episodes(length=(4, 6)))], outputs=[Output("G", "number")])
MISTAKES = [Mistake("undiscounted", "never discounts.", {weight: lambda right, gamma, t: 1})]
UNDISCOUNTED = "def total(rewards, gamma): return sum(rewards)"


@pytest.fixture
def self_check(tmp_path):
    def run(source, change=lambda advice: advice):
        files = TOTAL.check_files(MISTAKES)
        advice = change(json.loads(gzip.decompress(files["total.advice.json.gz"])))
        write(tmp_path, {"total.advice.json.gz": gzip.compress(json.dumps(advice).encode())})
        exec(source, namespace := {})
        check = FunctionCheck("total", json.loads(files["total.json"]), tmp_path)
        calls = calls_to(namespace["total"], 0)
        return check.verdict(observe(check.cases, calls), calls)

    return run


def test_a_known_mistake_gets_the_graders_smallest_example(self_check, grade):
    verdict = self_check(UNDISCOUNTED)
    graded = grade(UNDISCOUNTED, assignment=small(TOTAL, mistakes=MISTAKES))
    assert list(verdict.mistakes) == ["undiscounted"]
    assert "print(total([0.0, 1.0], 0.5))" in verdict.details
    assert graded.check("total")["output"].startswith(verdict.details)


def test_an_unknown_mistake_gets_a_smaller_example_than_any_public_case(self_check):
    verdict = self_check("def total(rewards, gamma): return 77")
    assert not verdict.mistakes
    assert verdict.details.partition("print(total([")[2].partition("]")[0].count(",") <= 1
    assert "print(total([" in verdict.details


def test_the_small_example_comes_from_the_advice(self_check):
    def only_public(advice):
        kept = [advice["examples"][at] for at in advice["public_positions"]]
        return {**advice, "examples": kept, "public_positions": [0, 1], "divergences": []}

    assert "total([0.0, 1.0], 0.5)" not in self_check(UNDISCOUNTED, only_public).details
