"""The worksheet's hand-out, as a student uses it."""

import os
import re
import subprocess
import sys

import nbformat
import pytest
from nbclient import NotebookClient

from rlgrade.build.handout import handout_files, kit_files
from rlgrade.build.master import Master
from rlgrade.catalog import load_assignment
from rlgrade.files import write_atomically
from rlgrade.interfaces.trace import Trace
from rlgrade.interfaces.typed import Concept
from rlgrade.settings import Settings
from rlgrade_kit.worksheet.display import described
from support import edited, plus, skeleton, solution

ASSIGNMENT = load_assignment("worksheet")
TRACES = [each for each in ASSIGNMENT.exercises if isinstance(each, Trace)]
CONCEPTS = [each for each in ASSIGNMENT.exercises if isinstance(each, Concept)]


@pytest.fixture(scope="module")
def files():
    return handout_files(ASSIGNMENT, Settings())


@pytest.fixture
def folder(files, tmp_path):
    for path, content in files.items():
        write_atomically(tmp_path / "handout" / path, content)
    return tmp_path / "handout"


def python(folder, source, *arguments):
    (folder / "worksheet.py").write_text(source, "utf-8")
    environment = {**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    return subprocess.run(
        [sys.executable, *arguments], cwd=folder, env=environment, capture_output=True, text=True
    )


def shows_numbers(output, student):
    lines = [line for t in TRACES for line in described(t.draw(student)).split("\n")]
    return lines and all(line in output for line in lines)


@pytest.mark.slow
@pytest.mark.parametrize("command", [["worksheet.py"], ["-m", "pytest"]])
def test_an_id_is_enough_to_see_ones_numbers(folder, command):
    source = edited(skeleton("worksheet"), "student_id = None", 'student_id = "00123"')
    assert shows_numbers(python(folder, source, *command).stdout, "123")


@pytest.mark.slow
def test_without_an_id_the_script_asks_for_one(folder):
    done = python(folder, skeleton("worksheet"), "worksheet.py")
    assert done.returncode == 0
    assert "Set student_id first" in done.stdout


def test_the_script_shows_no_numbers_for_an_id_that_python_works_out(folder):
    source = edited(skeleton("worksheet"), "student_id = None", "student_id = 2024-1234")
    shown = python(folder, source, "worksheet.py").stdout
    assert "Put it in quotes" in shown and "gamma =" not in shown


@pytest.mark.slow
def test_pytest_cannot_tell_right_from_wrong(folder):
    wrong = solution("worksheet")
    for name, typed in [("q1_returns", "[1, 2, 3, 4]"), ("q12_model", '"B, C"')]:
        wrong = edited(wrong, re.search(f"\n{name} = .*", wrong)[0], f"\n{name} = {typed}")
    runs = [python(folder, source, "-m", "pytest") for source in (solution("worksheet"), wrong)]
    first, second = (re.sub(r" in [\d.]+s|read as .* \(", "", done.stdout) for done in runs)
    assert [done.returncode for done in runs] == [0, 0]
    assert first == second
    assert "q1_returns: read as 1, 2, 3, 4 (only the form" in runs[1].stdout


@pytest.mark.slow
def test_pytest_names_an_unreadable_answer(folder):
    done = python(folder, plus(solution("worksheet"), "q19_weight = 0,75"), "-m", "pytest")
    assert "FAIL q19_weight: cannot be read as 1 number" in done.stdout
    assert "1 failed, 28 passed" in done.stdout


@pytest.mark.slow
def test_the_solved_notebook_runs_and_gets_full_marks(folder, grade):
    notebook = nbformat.reads(Master(ASSIGNMENT, Settings()).notebook(solved=True), 4)
    nbformat.write(notebook, folder / "worksheet.ipynb")
    NotebookClient(notebook, resources={"metadata": {"path": str(folder)}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert shows_numbers("".join(output.get("text", "") for output in outputs), "example-student")
    assert not re.search("cannot be read|not written|failed|Warning", str(outputs))
    nbformat.write(notebook, folder / "worksheet.ipynb")
    graded = grade(folder, assignment="worksheet")
    assert graded.score == 100
    assert "Skipped" not in graded.visible


def test_it_holds_no_answer(files):
    text = "\n".join(content.decode() for content in files.values())
    secrets = ["rlgrade_reference", "rlgrade_course", "example-student", "0.1875", "3/16"]
    assert not [x for x in [*secrets, *(each.explanation[:40] for each in CONCEPTS)] if x in text]
    answers = re.findall(r"^q\d+_\w+ = (.*)", files["worksheet.py"].decode(), re.M)
    assert answers == ["None"] * len(TRACES + CONCEPTS)


def test_other_handouts_go_without_its_kit():
    assignments = ASSIGNMENT, load_assignment("planning")
    has_it = [any("worksheet" in path for path in kit_files(each)) for each in assignments]
    assert has_it == [True, False]
