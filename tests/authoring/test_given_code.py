"""Given code, modules beside the master, and typed questions in a TA's folder."""

import re
import subprocess
import sys
import zipfile

import pytest

from rlgrade.build.handout import text_files
from rlgrade.build.starter import start_assignment
from rlgrade.catalog import load_assignment
from rlgrade.faults import SetupError
from rlgrade.settings import Settings
from support import ROOT, edited, rlgrade

MASTER = """\
# %%
from tools import checked

# %%
def doubled(x):
    x = checked(x)
    # BEGIN SOLUTION
    import answers
    y = answers.twice(x)
    # END SOLUTION
    return y
"""
FILES = {
    "master.py": MASTER,
    "tools/__init__.py": "from .casts import checked  # for doubled",
    "tools/casts.py": "def checked(x): return float(x)",
    "tools/private.py": "def doubled(x): return x + x",
    "answers.py": "def twice(x): return 2 * x",
    "assignment.py": """\
from pathlib import Path
from rlgrade.authoring import *
from tools.private import doubled

groups = [Group("any", lambda rng: {"x": rng.uniform(1, 9)})]
exercise = Exercise(doubled, 100, groups, outputs=[Output("y", "number")])
ASSIGNMENT = Assignment("given", Path(__file__).parent, [exercise])
""",
}
WORK = edited(MASTER, "import answers\n    y = answers.twice(x)", "y = 2 * x")


@pytest.fixture
def own(tmp_path):
    for name, text in FILES.items():
        (tmp_path / "given" / name).parent.mkdir(exist_ok=True)
        (tmp_path / "given" / name).write_text(text)
    return tmp_path / "given"


def handout_of(folder):
    return text_files(load_assignment(str(folder)), Settings())


def test_only_what_given_code_imports_is_handed_out(own):
    files = handout_of(own)
    assert files.keys() & FILES.keys() == {"tools/__init__.py", "tools/casts.py"}
    assert b"x = checked(x)\n    raise NotImplementedError\n    return y" in files["given.py"]


def test_the_grader_supplies_given_modules_and_no_others(own, grade):
    assert grade(WORK, assignment=own).score == 100
    assert grade(MASTER, assignment=own).score == 0
    assert grade("from tools.private import doubled", assignment=own).score == 0


def test_an_uploaded_module_wins(own, grade, tmp_path):
    (tmp_path / "work").mkdir()
    (tmp_path / "work" / "given.py").write_text(edited(WORK, "2 * x", "x"))
    (tmp_path / "work" / "tools.py").write_text("def checked(x): return 2 * x")
    assert grade(tmp_path / "work", assignment=own).score == 100


@pytest.mark.parametrize("importer", ["master.py", "tools/casts.py"])
def test_given_code_may_not_lead_to_the_definition(own, importer):
    (own / importer).write_text(f"{FILES[importer]}\ndef later():\n    import assignment\n")
    with pytest.raises(SetupError, match="students never get"):
        handout_of(own)


def test_a_module_that_is_handed_out_may_not_hold_a_solution(own):
    solved = "\ndef answer():\n    # BEGIN SOLUTION\n    return 1\n    # END SOLUTION\n"
    (own / "tools/casts.py").write_text(FILES["tools/casts.py"] + solved)
    with pytest.raises(SetupError, match="handed out whole"):
        handout_of(own)


def test_a_notebook_cell_may_hold_magics(own):
    cell = '# %% tags=["notebook"]\n%matplotlib inline\nimport answers\n'
    (own / "master.py").write_text(f"{MASTER}\n{cell}")
    assert "answers.py" in handout_of(own)


def test_two_folders_may_have_modules_of_one_name(own):
    load_assignment(str(own))
    (own / "tools" / "private.py").write_text("raise KeyError('the second')")
    with pytest.raises(SetupError, match="the second"):
        load_assignment(str(own))


@pytest.mark.slow
def test_the_built_solution_and_the_self_check_have_their_modules(own, grade, tmp_path):
    done = rlgrade("build", own, "--out", tmp_path)
    assert done.returncode == 0, done.stderr
    graded = grade(tmp_path / "given-solution.zip", assignment=tmp_path / "given-gradescope.zip")
    assert graded.score == 100
    zipfile.ZipFile(tmp_path / "given-handout.zip").extractall(tmp_path / "student")
    (tmp_path / "student" / "given.py").write_text(WORK)
    assert "1 passed" in python(tmp_path / "student", "-m", "pytest")


def python(folder, *arguments):
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout


@pytest.fixture
def typed(tmp_path):
    """The starter, with the guide's typed questions."""
    start_assignment(folder := tmp_path / "typed")
    guide = (ROOT / "docs" / "authoring.md").read_text("utf-8").partition("## Typed questions")[2]
    draws, text, definition = re.findall(r"```python\n(.*?)```", guide, re.S)[:3]
    (folder / "draws.py").write_text(draws, "utf-8")
    master, assignment = folder / "master.py", folder / "assignment.py"
    master.write_text(f"{master.read_text('utf-8')}\n\n{text}", "utf-8")
    added = edited(assignment.read_text("utf-8"), "ASSIGNMENT =", f"{definition}\nASSIGNMENT =")
    assignment.write_text(added, "utf-8")
    return folder


def test_the_guides_typed_questions_are_graded(typed, grade):
    right = (typed / "master.py").read_text("utf-8")
    assert grade(right, assignment=typed).score == 108
    numbers = load_assignment(str(typed)).exercises[-1].draw("ada")
    late = [numbers["gamma"] ** (t + 1) * r for t, r in enumerate(numbers["rewards"])]
    work = f'student_id = "Ada"\noff_policy = "A"\ndiscounted = {late}'
    wrong = grade(work, assignment=typed)
    assert (wrong.score, wrong.mistakes("discounted")) == (0, {"discount-off-by-one"})


def test_own_typed_questions_mix_with_the_banks(typed, grade):
    homework = typed.with_name("mixed.toml")
    homework.write_text('own = ["typed"]\n[exercises]\ndiscounted = 4\nq1_returns = 6')
    files = handout_of(homework)
    skeleton = files["mixed.py"].decode()
    assert skeleton.count("student_id = None") == skeleton.count("## Your id") == 1
    assert "off_policy" not in skeleton and "draws.py" in files
    assert skeleton.index("student_id = None") < skeleton.index('show_drawn("discounted"')


@pytest.mark.slow
def test_a_student_sees_the_numbers_that_are_graded(typed, tmp_path):
    done = rlgrade("build", typed, "--out", tmp_path)
    assert done.returncode == 0, done.stderr
    zipfile.ZipFile(tmp_path / "typed-handout.zip").extractall(student := tmp_path / "student")
    skeleton = (student / "typed.py").read_text("utf-8")
    work = edited(skeleton, "student_id = None", 'student_id = " Ada"')
    (student / "typed.py").write_text(work, "utf-8")
    rewards = load_assignment(str(typed)).exercises[-1].draw("ada")["rewards"]
    assert f"rewards = {rewards}" in python(student, "typed.py")
    audit = rlgrade("audit", typed, "--quick")
    assert audit.returncode == 0, audit.stdout
