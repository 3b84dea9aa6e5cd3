"""Against real otter-grader and real kernels."""

import json
import pickle
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import dill
import nbformat
import pytest
from nbclient import NotebookClient

from support import Grade, plus, solution

pytestmark = pytest.mark.slow

HALF_RIGHT = "def doubled(x):\n    return [2 * r for r in x]\ndef negated(x):\n    return x\n"
WITHOUT_GAMMA = """
    def evaluate_policy(P, R, policy, gamma, max_sweeps, tol):
        v = np.zeros(len(R))
        for _ in range(max_sweeps):
            old, v = v, (policy * (R + P @ v)).sum(axis=1)
            if np.abs(v - old).max() < tol:
                break
        return v
"""
OTTER = Path(sys.executable).with_name("otter")


def otter_run(submission, archive, out):
    command = [OTTER, "run", submission, "--autograder", archive, "--pickle-results"]
    done = subprocess.run(command, cwd=out, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
    return Grade(json.loads((out / "results.json").read_text()), done.stdout)


@pytest.fixture(scope="module")
def session(built, tmp_path_factory):
    """A student with one mistake runs the notebook's set-up and two checks, then exports."""
    folder = tmp_path_factory.mktemp("student")
    shutil.unpack_archive(built("planning") / "planning-handout.zip", folder)
    given = nbformat.read(folder / "planning.ipynb", 4).cells
    sources = [
        next(cell.source for cell in given if "otter.Notebook()" in cell.source),
        plus(solution("planning"), WITHOUT_GAMMA),
        'import otter\notter.Notebook().check("solve_policy")',
        'otter.Notebook().check("evaluate_policy")',
        'grader.export(export_path="export.zip", pdf=False)',
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    nbformat.write(notebook, folder / "planning.ipynb")
    NotebookClient(notebook, resources={"metadata": {"path": folder}}).execute()
    return folder, notebook.cells


def test_otters_own_check_shows_the_diagnosis_as_plain_text(session):
    _, cells = session
    (_, passed), (printed, failed) = cells[2].outputs, cells[3].outputs
    assert "passed!" in passed.data["text/html"]
    assert printed.text.startswith("evaluate_policy: ") and "[gamma-ignored]" in printed.text
    assert "expected" in printed.text.lower() and "Traceback" not in printed.text
    assert "Test case failed" in failed.data["text/html"]


def test_an_export_gets_the_same_results_from_otter_and_rlgrade(session, built, grade, tmp_path):
    export = session[0] / "export.zip"
    ours = grade(export, assignment="planning")
    otters = otter_run(export, built("planning") / "planning-otter.zip", tmp_path)
    assert ours.lost == {"evaluate_policy"}
    assert otters.results == ours.results
    assert f"Total Score: {ours.score:.3f} / 100.000" in otters.terminal
    table = dill.loads((tmp_path / "results.pkl").read_bytes())
    assert table.get_score("evaluate_policy") == ours.points("evaluate_policy")


def test_otter_runs_nothing_of_the_students(sums, grade_sums, tmp_path):
    mark = tmp_path / "ran"
    marking = f"open({str(mark)!r}, 'w')\n"

    class Log:
        def __reduce__(self):
            return open, (str(mark), "w")

    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(marking + HALF_RIGHT)])
    with zipfile.ZipFile(tmp_path / "upload.zip", "w") as upload:
        upload.writestr("sums.ipynb", nbformat.writes(notebook))
        upload.writestr(".OTTER_LOG", pickle.dumps(Log()))
        upload.writestr("otter.py", marking)
        upload.writestr("ipykernel_launcher.py", marking)
    graded = otter_run(tmp_path / "upload.zip", sums / "sums-otter.zip", tmp_path)
    assert not mark.exists()
    assert graded.results["tests"] == grade_sums(HALF_RIGHT).results["tests"]


def test_run_autograder_leaves_what_otter_grade_collects(sums, unpacked):
    autograder = unpacked(sums / "sums-otter.zip", sys.prefix)
    source = autograder.root / "source"
    shutil.unpack_archive(source / "requirements.zip", source)
    assert autograder.grade(HALF_RIGHT, metadata="").score == 70
    pickled = (autograder.root / "results" / "results.pkl").read_bytes()
    table = dill.loads(pickled)
    assert (table.total, table.possible, table.get_score("negated")) == (70, 100, 0)
    assert b"rlgrade." not in pickled
