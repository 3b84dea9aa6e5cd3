"""Messes that cost nothing."""

import json
import zipfile
from contextlib import closing

import pytest

from support import ROOT, edited, plus
from uploads import (
    CELLS,
    FUNCTIONS,
    OTHER_WORK,
    SKELETON,
    SOLUTION,
    link,
    notebook,
    tarred,
    write,
    zipped,
)

NOTEBOOK = notebook(*CELLS)
ACCENTED = edited(edited(SOLUTION, "previous", "précédent"), "# # Planning", "# – “Planning”")


def notes_of(graded):
    """The lines at the top of the results, without the one that sums up the points."""
    lines = graded.results["output"].splitlines()
    return [line for line in lines if not line.startswith("Visible tests: ")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("Copy of planning (1).ipynb", "\ufeff" + NOTEBOOK),
        ("Planning.PY", "\ufeff" + edited(edited(ACCENTED, "\n", "\r\n"), "gamma", "γ")),
        ("hw 3 final.py", ("# coding: cp1252\n" + ACCENTED).encode("cp1252", "replace")),
        ("doejo_LATE_12_345_planning-2.py.txt", b"# caf\xe9 \x96\r" + SOLUTION.encode()),
    ],
    ids=lambda value: value if len(value) < 50 else "",
)
def test_names_and_encodings(hand_in, name, content):
    graded = hand_in({name: content})
    assert graded.score == 100
    assert f"Graded {name}." in graded.visible


def test_wrapping(hand_in):
    clutter = [
        "__MACOSX/hw/._planning.py",
        "hw/.ipynb_checkpoints/planning.py",
        "hw/.git/planning.py",
        "hw/env/lib/python3.11/site-packages/planning.py",
        "hw/env/bin/planning.py",
        "hw/Scripts/planning.py",
    ]
    inner = {
        **dict.fromkeys(clutter, OTHER_WORK),
        "hw/env/pyvenv.cfg": "",
        link("hw/env/bin/python"): "/usr/bin/python3",
        "hw/pyvenv.cfg": "",
        "hw\\mine.py": SOLUTION,
        "hw/pytest-log.txt": "FAIL evaluate_policy: fails\n" * 30_000,
        "hw/tools/unused.py": "x = 1\n" * 60_000,
    }
    graded = hand_in({"Archive.ZIP": zipped({"outer/hw.zip": zipped(inner)})})
    assert graded.score == 100
    assert notes_of(graded) == ["Graded outer/hw.zip!/hw/mine.py."]


@pytest.mark.parametrize("ending", [".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz"])
def test_tarball(hand_in, ending):
    files = {
        "./hw/env/bin/planning.py": OTHER_WORK,
        "./hw/env/pyvenv.cfg": "",
        "./hw/._planning.py": OTHER_WORK,
        "./hw/inner.zip": zipped({"mine.py": SOLUTION}),
    }
    graded = hand_in({f"hw{ending}": tarred(files, ending)})
    assert graded.score == 100
    assert notes_of(graded) == ["Graded hw/inner.zip!/mine.py."]


def test_finished_notebook_beside_an_abandoned_start(hand_in):
    graded = hand_in({"planning.py": OTHER_WORK, "planning.ipynb": NOTEBOOK})
    assert graded.score == 100
    assert "took the one in planning.ipynb, not in planning.py" in graded.visible


def test_folder_that_is_itself_an_environment(hand_in):
    files = {"hw/pyvenv.cfg": "", "hw/mine.py": SOLUTION, "hw/bin/planning.py": OTHER_WORK}
    assert hand_in(files).score == 100


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "work"), [("planning.py", SOLUTION), ("planning.ipynb", NOTEBOOK)], ids=["py", "ipynb"]
)
def test_whole_handout_with_work_in_one_file(hand_in, built, name, work):
    with zipfile.ZipFile(built("planning") / "planning-handout.zip") as handout:
        files = {each: handout.read(each) for each in handout.namelist()}
    assert {"rlgrade_kit/__init__.py", "rlgrade_core/__init__.py"} < files.keys()
    for path in files:
        if path.endswith(name) and "test_" not in path:
            files[path] = work
        elif path.endswith("conftest.py"):
            files[path] = "raise SystemExit"
        elif path.startswith(("rlgrade_kit/", "rlgrade_core/")):
            files[path] = OTHER_WORK + "raise SystemExit"
    graded = hand_in({"all.zip": zipped(files)})
    assert graded.score == 100
    assert notes_of(graded) == [f"Graded {name}."]


@pytest.mark.parametrize(
    "module", ["rlgrade_kit.notebook", "rlgrade_kit._runtime.selfcheck.live"], ids=["now", "0.3.0"]
)
def test_filled_in_notebook_gets_no_notes_whichever_release_handed_it_out(hand_in, module):
    blank = (ROOT / "assignments/planning/planning.ipynb").read_text("utf-8")
    filled = json.loads(edited(blank, "rlgrade_kit.notebook", module))
    for cell in filled["cells"]:
        for name, source in FUNCTIONS.items():
            if f"def {name}(" in "".join(cell["source"]):
                cell["source"] = source
    graded = hand_in({"planning.ipynb": json.dumps(filled)})
    assert graded.score == 100
    assert notes_of(graded) == ["Graded planning.ipynb."]


def test_the_set_up_cell_adds_no_reading_for_an_endless_loop_to_wait_in(grader_for, tmp_path):
    blank = json.loads((ROOT / "assignments/planning/planning.ipynb").read_bytes())
    (set_up,) = (cell for cell in blank["cells"] if "import otter" in "".join(cell["source"]))
    path = write(tmp_path, {"planning.ipynb": notebook(set_up, *CELLS)})
    with closing(grader_for("planning", "", None).runner(path)) as runner:
        runner.choose("planning")
    assert len(runner.readings["action_values"]) == 1


def test_same_work_in_both_files_and_an_older_export(hand_in):
    files = {
        "a.py": SOLUTION,
        "b.ipynb": notebook(*CELLS[:3]),
        "old.zip": zipped({"a.py": OTHER_WORK}),
    }
    assert hand_in(files).score == 100


def test_expected_name_decides_and_is_announced(hand_in):
    graded = hand_in({"planning.py": SOLUTION, "old.py": OTHER_WORK})
    assert graded.score == 100
    assert "took the one in planning.py, not in old.py" in graded.visible


def test_own_modules(hand_in):
    files = {
        "planning.py": plus(SKELETON, "from helpers import *"),
        "helpers.py": plus(SOLUTION, "input()"),
    }
    assert hand_in(files).score == 100


@pytest.mark.parametrize(
    "files",
    [
        {"rlgrade_core.py": SOLUTION},
        {"planning.py": "from rlgrade_core import *", "rlgrade_core.py": SOLUTION},
        {"planning.py": SOLUTION, "rlgrade_core.py": "raise SystemExit"},
        {"planning.py": SOLUTION, "rlgrade_core/__init__.py": "", "rlgrade_core/step.py": "1 / 0"},
    ],
    ids=["the work", "a module with the work", "a module", "a package"],
)
def test_own_file_or_folder_with_the_name_of_the_core(hand_in, files):
    uses_the_core = """
        import pickle
        from rlgrade_kit import Step
        def solve_policy(*arguments):
            pickle.dumps(Step(0, 0, 0.0, None))
            return original_solve_policy(*arguments)
        """
    files = {path: plus(x, uses_the_core) if x == SOLUTION else x for path, x in files.items()}
    assert hand_in(files).score == 100


def test_notebook_damage_and_habits(hand_in):
    plot = {"output_type": "display_data", "data": {"image/png": "A" * 20_000_000}}
    cells = [
        "%matplotlib inline\n!pip install torch\nimport numpy as np",
        "from google.colab import drive\ndrive.mount('/content/drive')",
        "def action_values(P, R, v, gamma):\n    return R",
        {"id": "same", "cell_type": "code", "source": "display(np.eye(2))", "outputs": [plot]},
        {"id": "same", "cell_type": "markdown", "source": FUNCTIONS["evaluate_policy"]},
        "%%time\n" + FUNCTIONS["solve_policy"],
        FUNCTIONS["action_values"],
        'grader.check("action_values")',
        FUNCTIONS["value_iteration"],
        edited(FUNCTIONS["policy_iteration"], "> 1e-9", "> GAIN"),
        "GAIN = 1e-9",
        "for GAIN in (0.1, 10):\n    display(policy_iteration(P, R, 0.9))",
    ]
    damaged = notebook(*cells, metadata={"kernelspec": {"name": "conda-env-rl"}})
    assert hand_in({"planning.ipynb": damaged}).score == 100


def test_top_level_leftovers_are_skipped_and_listed(hand_in):
    leftovers = """
        import sys, time, torch
        import matplotlib.pyplot as plt
        name = input("Name? ")
        breakpoint()
        assert action_values(1, 2, 3, 4) == 5
        data = np.loadtxt("data.csv")
        time.sleep(600)
        np.random.seed = 42
        plt.show()
        sys.exit()
        """
    graded = hand_in({"planning.py": plus("", leftovers, SOLUTION)})
    assert graded.score == 100
    assert "Skipped, because no exercise needs it" in graded.visible
    assert "name = input(" in graded.visible
    assert "the grader does not have torch" in graded.visible


def test_noise(hand_in):
    noise = r"""
        import os, sys, warnings
        from tqdm import tqdm
        def evaluate_policy(*arguments):
            print("x" * 1_000_000, "\udc80")
            sys.stdout.buffer.write(b"\xff\xfe")
            os.write(1, b'\xff{"values": []}\n')
            warnings.warn("careful")
            for _ in tqdm(range(3)):
                np.float64(1) / 0
            sys.stdout.close()
            return original_evaluate_policy(*arguments)
        """
    assert hand_in({"planning.py": plus(SOLUTION, noise)}).score == 100
