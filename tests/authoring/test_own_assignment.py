import re
import subprocess
import sys
import zipfile

import pytest

from rlgrade.build.starter import start_assignment
from support import ROOT, edited, plus, rlgrade


@pytest.fixture
def own(tmp_path):
    folder = tmp_path / "control"
    start_assignment(folder)
    return folder


def edit(path, old, new):
    path.write_text(edited(path.read_text("utf-8"), old, new), "utf-8")


def follow_the_guide(folder):
    guide = (ROOT / "docs" / "authoring.md").read_text("utf-8")
    exercise, definition = re.findall(r"```python\n(.*?)```", guide, re.S)[:2]
    master = folder / "master.py"
    master.write_text(plus(master.read_text("utf-8"), exercise), "utf-8")
    edit(folder / "assignment.py", "ASSIGNMENT =", f"{definition}\nASSIGNMENT =")
    edit(folder / "assignment.py", "points=100", "points=40")
    return exercise + definition


@pytest.mark.slow
def test_a_new_assignment_grades_and_audits_as_it_is(own, grade):
    assert grade(own / "master.py", assignment=own).score == 100
    wrong = grade(own / "samples" / "counts_from_one.py", assignment=own)
    assert wrong.mistakes("discounted_visits") == {"discount-off-by-one"}
    assert rlgrade("audit", own, "--quick").returncode == 0


@pytest.mark.slow
def test_the_guides_q_learning(own, grade, tmp_path):
    assert len(follow_the_guide(own).splitlines()) < 100
    audit = rlgrade("audit", own)
    assert audit.returncode == 0, audit.stdout
    wrong = edited((own / "master.py").read_text("utf-8"), ".max()", ".mean()")
    graded = grade(wrong, assignment=own)
    assert (graded.lost, graded.mistakes("q_learning")) == ({"q_learning"}, {"mean-for-max"})

    assert rlgrade("build", own, "--out", tmp_path / "dist").returncode == 0
    handout = tmp_path / "handout"
    zipfile.ZipFile(tmp_path / "dist" / "control-handout.zip").extractall(handout)
    skeleton = (handout / "control.py").read_text("utf-8")
    assert "def q_learning(" in skeleton and ".max()" not in skeleton
    assert "q[s_next]" not in skeleton
    (handout / "control.py").write_text(wrong, "utf-8")
    check = subprocess.run(
        [sys.executable, "-m", "pytest"], cwd=handout, capture_output=True, text=True
    )
    assert "[mean-for-max]" in check.stdout
    assert "1 failed, 1 passed" in check.stdout


@pytest.mark.slow
def test_the_audit_fails_when_the_cases_are_weak(own):
    text = edited((own / "assignment.py").read_text("utf-8"), "*extremes(),", "")
    weak = re.sub(
        r"episodes\((count|length|unvisited).*\)\),", "episodes((1, 1), gamma=1.0)),", text
    )
    (own / "assignment.py").write_text(edited(weak, '"gamma": 0.5', '"gamma": 1.0'), "utf-8")
    audit = rlgrade("audit", own)
    assert audit.returncode == 1
    assert "Mutants: FALLS SHORT" in audit.stdout
    assert "Sample programs: FALLS SHORT" in audit.stdout


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("# END SOLUTION", "", "no `# END SOLUTION` follows"),
        ("# BEGIN SOLUTION", "# BEGIN SOLUTON", "expected `# BEGIN SOLUTION`"),
        ("# BEGIN SOLUTION", "#begin solution", "expected `# BEGIN SOLUTION`"),
        ("# BEGIN SOLUTION", "", "expected `# BEGIN SOLUTION`"),
        (
            "def discounted_visits",
            "def visits",
            "no solution between markers for discounted_visits",
        ),
    ],
)
def test_a_broken_master_stops_the_build(own, tmp_path, old, new, message, in_process):
    edit(own / "master.py", old, new)
    done = in_process("build", own, "--out", tmp_path / "dist")
    assert done.returncode == 1
    assert message in done.stderr
    assert not list(tmp_path.glob("dist/*"))


def test_a_broken_definition_is_an_error_and_no_grade(own, in_process):
    edit(own / "assignment.py", "points=100", "pionts=100")
    done = in_process("grade", own, own / "master.py")
    assert done.returncode == 1
    assert "pionts" in done.stderr


@pytest.mark.parametrize("name", ["numpy", "random", "two words"])
def test_a_name_that_would_not_work_is_refused(tmp_path, name, in_process):
    assert in_process("new", tmp_path / name).returncode == 1
    assert not (tmp_path / name).exists()


def test_existing_work_is_never_overwritten(own, in_process):
    (own / "master.py").write_text("mine")
    assert "not empty" in in_process("new", own).stderr
    assert (own / "master.py").read_text() == "mine"


def test_a_model_solution_that_fails_its_tests_is_not_built(own, tmp_path, in_process):
    edit(own / "master.py", "d / len(episodes)", "d")
    done = in_process("build", own, "--out", tmp_path / "dist")
    assert "fails its own tests" in done.stderr
    assert not list(tmp_path.glob("dist/*"))


COIN = """
from rlgrade.authoring import Rng

def coin(p, rng):
    return rng.choice(2, p=[1 - p, p])

groups = [Group("a bent coin", lambda rng: {"p": 0.3, "rng": Rng()}, cases=1, public=1)]
EXERCISES = [Exercise(coin, 100, groups, outputs=[Output("side", "number")])]
ASSIGNMENT ="""


@pytest.mark.parametrize(("body", "score"), [("int(rng.random() < p)", 100), ("0", 0)])
def test_a_function_that_draws_is_judged_by_its_distribution_by_default(own, grade, body, score):
    edit(own / "assignment.py", "ASSIGNMENT =", COIN)
    assert grade(f"def coin(p, rng):\n    return {body}", assignment=own).score == score


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("rng.choice(2, p=[1 - p, p])", "rng.random() < p", "not rng.random"),
        ('"number"', '"list"', "give `outputs`"),
    ],
)
def test_a_reference_that_cannot_be_judged_is_a_fault_that_says_why(
    own, old, new, message, in_process
):
    edit(own / "assignment.py", "ASSIGNMENT =", edited(COIN, old, new))
    (own / "work.py").write_text("def coin(p, rng):\n    return 0")
    done = in_process("grade", own, own / "work.py")
    assert done.returncode == 1
    assert message in done.stdout
    assert "Traceback" not in done.stdout


def test_a_master_indented_with_tabs_keeps_its_solution(own, tmp_path, in_process):
    edit(own / "master.py", "    ", "\t")
    assert in_process("build", own, "--out", tmp_path).returncode == 0
    skeleton = zipfile.ZipFile(tmp_path / "control-handout.zip").read("control.py").decode()
    assert "\traise NotImplementedError" in skeleton
    assert "enumerate" not in skeleton


def test_a_skeleton_that_earns_points_is_not_built(own, tmp_path, in_process):
    edit(own / "master.py", "    # BEGIN SOLUTION\n", "")
    edit(
        own / "master.py",
        "    # END SOLUTION",
        "    # BEGIN SOLUTION\n    return d\n    # END SOLUTION",
    )
    assert "The skeleton earns points" in in_process("build", own, "--out", tmp_path).stderr


@pytest.mark.slow
def test_the_audit_fails_on_a_mistake_that_no_case_shows(own):
    late = "{weight: lambda right, gamma, t: right(gamma, t) * (t < 1000)}"
    edit(own / "assignment.py", "MISTAKES = [", f'MISTAKES = [Mistake("late", "stops.", {late}),')
    audit = rlgrade("audit", own, "--quick")
    assert audit.returncode == 1
    assert "late: no case shows it" in audit.stdout
