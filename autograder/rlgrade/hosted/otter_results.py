"""Our results as otter's objects, which `otter grade` makes its table from."""

from __future__ import annotations

from itertools import groupby
from pathlib import Path

import dill
from otter.test_files import ExceptionTestFile, GradingResults, TestCase, TestCaseResult

from rlgrade.files import write_atomically
from rlgrade.judge.results import Results, TestResult


def as_otter(results: Results) -> GradingResults:
    """The results in otter's classes alone, which unpickle where rlgrade is not installed."""
    if results.verdict == "fault":
        return GradingResults.without_results(RuntimeError(results.extra_data["reason"]))
    by_function = groupby(results.tests, key=lambda test: (test.tags or [test.name])[0])
    converted = GradingResults([_test_file(name, list(tests)) for name, tests in by_function])
    converted.set_output(results.output)
    return converted


def write_pickle(results: Results, root: Path) -> None:
    write_atomically(root / "results" / "results.pkl", dill.dumps(as_otter(results)))


def _test_file(function: str, tests: list[TestResult]) -> ExceptionTestFile:
    cases = [
        TestCase(test.name, "", test.visibility != "visible", test.max_score, None, None)
        for test in tests
    ]
    file = ExceptionTestFile(function, function, cases, all_or_nothing=False)
    file.test_case_results = [
        TestCaseResult(case, test.output, test.status == "passed")
        for case, test in zip(cases, tests)
    ]
    file.update_score(round(sum(test.score for test in tests), 6))
    return file
