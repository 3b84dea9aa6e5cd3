"""Running the real command, and making submissions for it."""

import functools
import inspect
import json
import subprocess
import sys
import textwrap
from dataclasses import replace
from pathlib import Path

from hypothesis import settings

from rlgrade.audit.swapping import swapped
from rlgrade.catalog import load_assignment
from rlgrade.exercise.assignment import Assignment
from rlgrade.exercise.suite import Suite

ROOT = Path(__file__).resolve().parents[1]
COURSE = ROOT / "solutions" / "rlgrade_course"
SUMS = ROOT / "tests" / "sums"
RLGRADE = [sys.executable, "-m", "rlgrade"]


def rlgrade(*arguments, prefix=(), **options):
    command = [*prefix, *RLGRADE, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=600, **options)


def solution(assignment="prediction"):
    return (COURSE / assignment / "solution.py").read_text("utf-8")


def sample(name):
    """The sample program with this file name, of whichever exercise."""
    (path,) = COURSE.glob(f"bank/*/samples/*/{name}.py")
    return path.read_text("utf-8")


def skeleton(assignment="prediction"):
    return (ROOT / "assignments" / assignment / f"{assignment}.py").read_text("utf-8")


def exercises_of(assignment):
    return {each.name: each for each in load_assignment(assignment).exercises}


def suite_of(assignment, function, seed=0):
    """The cases that the grader draws."""
    return Suite(exercises_of(assignment)[function], f"{assignment}/{seed}")


@functools.cache
def part_of(assignment, *names):
    """A built-in assignment with only these exercises and those that they build on."""
    whole = load_assignment(assignment)
    kept = {*names, *(each for name in names for each in whole.prerequisites[name])}
    return replace(whole, exercises=[each for each in whole.exercises if each.name in kept])


def small(*exercises, mistakes=()):
    """An assignment that can be graded. It has no master, so it cannot be built."""
    return Assignment("small", SUMS, exercises, mistakes)


def code_of(*functions):
    """A submission that is the source of these functions."""
    sources = (textwrap.dedent(inspect.getsource(each)) for each in functions)
    return "\n\n".join(["import numpy as np", *sources])


def seeded(examples):
    """The settings of a property test."""
    return settings(max_examples=examples, derandomize=True, database=None, deadline=None)


def plus(source, *more):
    """The source with more code. A function NAME that this replaces becomes `original_NAME`."""
    return swapped(source, "\n\n".join(map(textwrap.dedent, more)))


def edited(source, old, new, count=-1):
    """As `str.replace`, but the old text must be there."""
    assert old in source, old
    return source.replace(old, new, count)


class Grade:
    """A results.json."""

    def __init__(self, results, terminal=""):
        self.results = results
        self.terminal = terminal
        self.score = results["score"]

    def tests(self, function):
        return [test for test in self.results["tests"] if test["tags"][:1] == [function]]

    def check(self, function):
        """The entry of its self-check, which has what the student reads at once."""
        return next(test for test in self.tests(function) if test["name"].endswith("self-check"))

    def share(self, function):
        """The share of its points that it keeps."""
        tests = self.tests(function)
        return round(sum(t["score"] for t in tests) / sum(t["max_score"] for t in tests), 3)

    def points(self, function):
        return round(sum(test["score"] for test in self.tests(function)), 2)

    def text(self, function):
        return "\n".join(test["output"] for test in self.tests(function))

    def mistakes(self, function):
        return {name for test in self.tests(function) for name in test["extra_data"]["mistakes"]}

    @property
    def lost(self):
        """The functions without full marks."""
        return {t["tags"][0] for t in self.results["tests"] if t["score"] < t["max_score"]}

    @property
    def visible(self):
        """All that a student sees before grades are published."""
        shown = [test for test in self.results["tests"] if test["visibility"] == "visible"]
        return json.dumps([self.results["output"], shown], ensure_ascii=False)


def grade_path(path, results, *arguments, assignment="prediction", **options):
    done = rlgrade("grade", assignment, path, "--results", results, *arguments, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return Grade(json.loads(Path(results).read_text("utf-8")), done.stdout)
