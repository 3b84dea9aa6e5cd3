"""Homework files, and which of two things a name means."""

import csv
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from rlgrade.build.handout import kit_files
from rlgrade.build.master import Master
from rlgrade.build.starter import start_assignment
from rlgrade.catalog import load_assignment
from rlgrade.faults import SetupError
from rlgrade.rules import load_rules, reopened
from rlgrade.settings import Settings
from support import ROOT, SUMS, edited, rlgrade

CONTROL = ROOT / "tests" / "authoring" / "first_guide" / "control"


@pytest.fixture
def write(tmp_path):
    def homework(exercises, above=""):
        path = tmp_path / "hw.toml"
        lines = "\n".join(exercises.split(", "))
        path.write_text(f"{above}\n[exercises]\n{lines}\n", "utf-8")
        return str(path)

    return homework


def scripts(path):
    master = Master(load_assignment(str(path)), Settings())
    return master.script(), master.script(solved=True)


def functions(code):
    return re.findall(r"(?m)^def (\w+)", code)


def test_an_absent_helper_is_in_the_solution_alone(write, grade):
    path = write("first_visit_mc = 30")
    skeleton, solution = scripts(path)
    assert functions(skeleton) == ["first_visit_mc"]
    assert functions(solution) == ["discounted_returns", "first_visit_mc"]
    assert grade(solution, assignment=path).score == 30
    wrong = grade(edited(solution, "not in seen", "not in ()"), assignment=path)
    assert wrong.mistakes("first_visit_mc") == {"every-visit-for-first"}


def test_a_helper_that_is_not_called_is_left_out(write):
    assert functions(scripts(write("value_iteration = 1"))[1]) == [
        "action_values",
        "value_iteration",
    ]


def test_builds_on_reaches_past_an_absent_exercise(write):
    assignment = load_assignment(write("discounted_returns = 1, sampled_replay = 1"))
    assert assignment.prerequisites["sampled_replay"] == ["discounted_returns"]


def test_a_passage_comes_once_and_before_its_first_use(write):
    skeleton, _ = scripts(write("q12_model = 1, td0 = 1, q1_returns = 1, first_visit_mc = 1"))
    headings = re.findall(r"(?m)^# #+ (.*)", skeleton)
    assert len(headings) == len(set(headings))
    order = ["hw", "Checking and handing in", "Needing a model", "Episodes", "TD(0)", "Your id"]
    assert [each for each in headings if each in order] == order


def test_the_handout_has_only_the_studies_that_are_set(write):
    def studies(exercises):
        files = kit_files(load_assignment(write(exercises)))
        return {Path(path).stem for path in files if "/studies/" in path}

    assert not studies("td0 = 1")
    assert studies("value_iteration = 1, study_sweeps = 0") == {"__init__", "planning", "running"}


@pytest.mark.parametrize(
    ("exercises", "above", "message"),
    [
        ("tdo = 1", "", "no tdo in the bank. Did you mean td0"),
        ('"../bank/td0" = 1', "", "in the bank"),
        ("td0 = -1", "", "points of td0"),
        ("td0 = nan", "", "points of td0"),
        ("td0 = true", "", "points of td0"),
        ("", "", "needs the heading"),
        ("conventions = 0", "", "Nothing under"),
        ("td0 = 1, seed = 3", "", "seed belongs above"),
        ("td0 = 1", "sede = 3", "Did you mean seed"),
        ("td0 = 1", "introduction = 3", "must be text"),
        ("td0 = 1", 'own = "control"', "must be a list"),
        ("td0 = 1", 'own = ["control"]', "no folder control"),
        ("td0 = 1, study_step_by_step = 0", "", "study_step_by_step needs first_visit_mc"),
        ("value_iteration = 1, study_sweeps = 5", "", "Write study_sweeps = 0"),
    ],
)
def test_a_bad_file_says_what_is_wrong(write, exercises, above, message):
    with pytest.raises(SetupError, match=rf"hw\.toml.*{message}"):
        load_assignment(write(exercises, above))


def test_given_settings_override_the_files_own(write, tmp_path):
    path = write("td0 = 1", "seed = 7\ntime_limit = 6\nmemory_mb = 300")
    (course := tmp_path / "course.toml").write_text("time_limit = 9")
    assert load_rules(path, course).settings == Settings(seed=7, time_limit=9, memory_mb=300)
    assert load_rules(path, None, 8).settings == Settings(seed=8, time_limit=6, memory_mb=300)


def test_student_code_cannot_read_the_file(write, grade):
    path = write("q12_model = 1")
    source = f"""
def peek():
    try:
        return open({path!r}).read() and "B"
    except OSError:
        return "A"
q12_model = peek()
"""
    assert grade(source, assignment=path).score == 1


def test_a_plain_grade_imports_neither_pydantic_nor_jupytext():
    code = (
        "import sys; from rlgrade.rules import load_rules; from rlgrade.judge.grader import Grader;"
        "rules = load_rules('planning'); Grader(rules.assignment, rules.settings, None);"
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert "bank/value_iteration/" in loaded
    assert not re.search("pydantic|jupytext|bank/td0/", loaded)


def test_a_copied_exercise_wins(write, tmp_path, capsys, in_process):
    assert in_process("copy", "td0", cwd=tmp_path).returncode == 0
    master = tmp_path / "td0" / "master.py"
    master.write_text(edited(master.read_text("utf-8"), "## TD(0)", "## Ours"), "utf-8")
    assert "exists already" in in_process("copy", "td0", "--to", tmp_path).stderr
    (tmp_path / "batch_td").mkdir()
    path = write("td0 = 1, batch_td = 1")
    assert "## Ours" in scripts(path)[0]
    assert load_rules(path).assignment.own_paths == [Path(path), master.parent]
    assert capsys.readouterr().err == "Using your own td0, not the bank's.\n"


def test_an_exercise_is_picked_from_a_tas_folder(write, tmp_path, grade):
    master = shutil.copytree(CONTROL, tmp_path / "control") / "master.py"
    demos = "\n# %%\nprint(discounted_visits)\n\n# %%\nprint(q_learning)\n"
    master.write_text(master.read_text("utf-8") + demos, "utf-8")
    path = write("q_learning = 5, td0 = 5", 'own = ["control"]')
    skeleton, solution = scripts(path)
    assert "discounted_visits" not in solution and "Discounted visits" not in solution
    assert "## Q-learning" in skeleton and "print(q_learning)" in skeleton
    wrong = grade(edited(solution, ".max()", ".mean()"), assignment=path)
    assert (wrong.lost, wrong.mistakes("q_learning")) == ({"q_learning"}, {"mean-for-max"})


def test_a_tas_folder_wins_over_a_built_in_and_a_stray_one_does_not(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "planning").mkdir()
    built_in = load_rules("planning")
    start_assignment(Path("planning"))
    own = load_rules("planning")
    assert capsys.readouterr().err.count("not the built-in planning") == 1
    assert "value_iteration" in reopened(built_in.source).assignment.names
    monkeypatch.chdir(ROOT)
    assert reopened(own.source).assignment.names == ["discounted_visits"]


def test_a_class_run_takes_up_edits_and_keeps_what_was_given(write, tmp_path, in_process):
    shutil.copytree(SUMS, tmp_path / "sums")
    (tmp_path / "export").mkdir()
    (tmp_path / "export" / "ann.py").write_text('q12_model = "A"')

    def run(above, *options, points=5):
        path = write(f"q12_model = {points}, doubled = 1", f'own = ["sums"]\n{above}')
        done = in_process("class", path, tmp_path / "export", "--out", tmp_path / "out", *options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    assert "Seed 5, out of 6" in run("seed = 7", "--seed", 5)
    assert "Seed 5, out of 6" in run("seed = 7")
    assert "Seed 8, out of 10" in run("seed = 8", points=9)
    (row,) = csv.DictReader((tmp_path / "out" / "grades.csv").read_text("utf-8-sig").splitlines())
    assert row["score"] == "9"
    replayed = in_process("replay", tmp_path / "out", "ann").stdout
    assert "q12_model: 9 / 9" in replayed and "Warning" not in replayed


@pytest.mark.slow
def test_the_guides_homework_goes_from_file_to_gradescope(tmp_path, grade, in_process):
    guide = (ROOT / "docs" / "homework.md").read_text("utf-8")
    text = re.findall(r"```toml\n(.*?)```", guide, re.S)[0]
    (staff := tmp_path / "staff").mkdir()
    (staff / "hw3.toml").write_text(f'own = ["control"]\n{text}q_learning = 10\n', "utf-8")
    shutil.copytree(CONTROL, staff / "control")
    assert in_process("copy", "td0", "--to", staff).returncode == 0
    done = rlgrade("build", staff / "hw3.toml", "--out", tmp_path)
    assert "Seed 2031" in done.stdout, done.stderr
    shutil.rmtree(staff)

    built, solution = tmp_path / "hw3-gradescope.zip", tmp_path / "hw3-solution.py"
    assert grade(solution, assignment=built).score == 110
    handout = zipfile.ZipFile(tmp_path / "hw3-handout.zip").namelist()
    assert "hw3.py" in handout
    assert not [name for name in handout if re.search("toml|master|solution", name)]

    # As run_autograder does it, with no code but the zip's.
    zipfile.ZipFile(built).extractall(source := tmp_path / "root" / "source")
    (tmp_path / "root" / "submission").mkdir()
    shutil.copy(solution, tmp_path / "root" / "submission")
    subprocess.run(
        [sys.executable, "-m", "rlgrade.hosted.gradescope", tmp_path / "root"],
        env={**os.environ, "PYTHONPATH": f"{source / 'private'}:{source / 'kit'}"},
        check=True,
    )
    assert json.loads((tmp_path / "root/results/results.json").read_bytes())["score"] == 110


@pytest.mark.slow
def test_a_homework_is_audited(write):
    audit = rlgrade("audit", write("first_visit_mc = 95, q12_model = 5"), "--quick")
    assert audit.returncode == 0, audit.stdout
    assert re.search(r"wrong, and lost points: [1-9]", audit.stdout), audit.stdout
