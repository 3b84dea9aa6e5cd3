"""otter, nbgrader and gradescope-utils, each in its own environment and used as its docs say."""

import dataclasses
import itertools
import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import nbformat
import numpy as np

from rlgrade.build.archive import Files, package_sources, write_zip
from rlgrade.exercise.assignment import Assignment
from rlgrade.exercise.suite import Suite
from rlgrade.files import write_atomically
from rlgrade.interfaces.function import Exercise
from rlgrade.settings import Settings

REQUIREMENTS = {
    "otter": ["otter-grader==7.0.0", "ipykernel"],
    "nbgrader": ["nbgrader"],
    "gradescope-utils": ["gradescope-utils"],
}
_make: Any = nbformat.v4


class Contender(NamedTuple):
    """A command to time."""

    command: list[str]
    folder: Path
    # Reads what the last run gave, so that a grader that did nothing cannot win.
    score: Callable[[], float] | None = None
    # Run first, untimed, to fill rlgrade's cache. Otherwise that is empty.
    warm_up: list[str] | None = None
    # The file in which a command that times only a part of itself writes the seconds.
    timing: Path | None = None
    # The cores that it may use, if more than one.
    cores: set[int] | None = None


def environment(home: Path, name: str, requirements: list[str]) -> Path:
    """Its `bin` folder. An environment is kept for the next run."""
    binaries = home / f"env-{name}" / "bin"
    if not (binaries / "ready").exists():
        subprocess.run([sys.executable, "-m", "venv", "--clear", binaries.parent], check=True)
        install = ["install", "-q", f"numpy=={np.__version__}", *requirements]
        subprocess.run([binaries / "pip", *install], check=True)
        (binaries / "ready").touch()
    return binaries


def activated(binaries: Path) -> dict[str, str]:
    """Graders start helpers and kernels by name, which must be their own environment's."""
    variables = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    path = f"{binaries}{os.pathsep}{os.defpath}"
    return {**variables, "PATH": path, "OPENBLAS_NUM_THREADS": "1"}


def score_in(results: Path) -> Callable[[], float]:
    return lambda: float(sum(t.get("score") or 0 for t in json.loads(results.read_text())["tests"]))


def check_files(assignment: Assignment) -> Files:
    cases = {}
    for exercise in assignment.exercises:
        assert isinstance(exercise, Exercise)
        suite = Suite(exercise, f"{assignment.name}/0")
        cases[exercise.name] = {
            "outputs": [(output.name, output.type.spec()) for output in exercise.outputs],
            "cases": [
                [
                    case.call,
                    list(map(dataclasses.astuple, case.expected)),
                    case.tolerance,
                    case.unit,
                ]
                for case in itertools.chain(suite.public_cases, suite.twins, *suite.hidden)
            ],
        }
    return {
        **package_sources("rlgrade_core"),
        **package_sources("rlgrade_kit"),
        "peer_checks.py": Path(__file__).with_name("peer_checks.py").read_bytes(),
        "cases.json": json.dumps(cases).encode(),
    }


def _write(folder: Path, files: Files) -> None:
    for name, content in files.items():
        write_atomically(folder / name, content)


def _notebook(*cells: Any) -> bytes:
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return str(
        _make.writes(_make.new_notebook(cells=cells, metadata={"kernelspec": kernel}))
    ).encode()


def gradescope_utils(
    binaries: Path, folder: Path, assignment: Assignment, source: str
) -> Contender:
    tests = "".join(
        f"    @weight({points})\n    def test_{name}(self):\n        check('{name}', work.{name})\n"
        for name, points in assignment.points(Settings()).items()
    )
    script = (
        "import unittest\n"
        "from gradescope_utils.autograder_utils.decorators import weight\n"
        "from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner\n"
        "from peer_checks import check\nimport work\n"
        f"class Tests(unittest.TestCase):\n{tests}"
        "tests = unittest.TestLoader().loadTestsFromTestCase(Tests)\n"
        "with open('results.json', 'w') as results:\n"
        "    JSONTestRunner(stream=results).run(tests)\n"
    )
    _write(
        folder, {**check_files(assignment), "run.py": script.encode(), "work.py": source.encode()}
    )
    return Contender(
        [str(binaries / "python"), "run.py"], folder, score_in(folder / "results.json")
    )


def otter(binaries: Path, folder: Path, assignment: Assignment, source: str) -> Contender:
    tests = {
        f"tests/{name}.py": (
            "from otter.test_files import test_case\n"
            f"OK_FORMAT = False\nname = '{name}'\npoints = {points}\n"
            "@test_case(hidden=True)\ndef test(env):\n"
            f"    from peer_checks import check\n    check('{name}', env['{name}'])\n"
        ).encode()
        for name, points in assignment.points(Settings()).items()
    }
    files = {f"files/{name}": content for name, content in check_files(assignment).items()}
    write_zip(folder / "autograder.zip", {**tests, **files, "otter_config.json": b"{}"})
    _write(folder, {"work.ipynb": _notebook(_make.new_code_cell(source))})
    command = [str(binaries / "otter"), "run", "-a", "autograder.zip", "--no-logo", "work.ipynb"]
    return Contender(command, folder, score_in(folder / "results.json"))


def nbgrader(binaries: Path, folder: Path, assignment: Assignment, source: str) -> Contender:
    def cell(text: str, identifier: str, **flags: Any) -> Any:
        defaults = {"grade": False, "solution": False, "locked": False, "schema_version": 3}
        metadata = {"nbgrader": {**defaults, "grade_id": identifier, **flags}}
        return _make.new_code_cell(text, metadata=metadata)

    tests = [
        cell(
            f"from peer_checks import check\ncheck('{name}', {name})",
            name,
            grade=True,
            points=points,
        )
        for name, points in assignment.points(Settings()).items()
    ]
    notebook = _notebook(cell(source, "work", solution=True), *tests)
    _write(folder / "source" / "a", {**check_files(assignment), "work.ipynb": notebook})
    program = str(binaries / "nbgrader")
    release = [program, "generate_assignment", "a"]
    subprocess.run(release, cwd=folder, env=activated(binaries), check=True, capture_output=True)
    submitted = folder / "submitted" / "student" / "a"
    shutil.copytree(folder / "release" / "a", submitted)
    handed_in = json.loads((submitted / "work.ipynb").read_text())
    handed_in["cells"][0]["source"] = source
    (submitted / "work.ipynb").write_text(json.dumps(handed_in))

    def score() -> float:
        cells = json.loads((folder / "autograded" / "student" / "a" / "work.ipynb").read_text())[
            "cells"
        ]
        passed = (each for each in cells if each["execution_count"] and not each["outputs"])
        return float(sum(each["metadata"]["nbgrader"].get("points", 0) for each in passed))

    return Contender([program, "autograde", "a", "--force"], folder, score)


SET_UP = {"otter": otter, "nbgrader": nbgrader, "gradescope-utils": gradescope_utils}
