"""Other points and costs are put on stored assessments, without running the work again."""

import json
import shutil

import numpy
import pytest

from rlgrade.judge.grader import Grader

POINTS = "[points]\ndoubled = 20\nnegated = 80\n"


@pytest.fixture
def runs(monkeypatch):
    """The names of the uploads that have been run in this process."""
    names, assess = [], Grader.assess

    def counted(grader, upload, submitters):
        names.append(upload.name)
        return assess(grader, upload, submitters)

    monkeypatch.setattr(Grader, "assess", counted)
    return names


@pytest.fixture
def again(sums, runs, tmp_path):
    """Grades two students, and gives a function that runs the class again with other settings."""
    export = sums.export("export", {"ann.py": sums.right, "bob.py": sums.half})
    sums.run(export)
    assert runs == ["ann.py", "bob.py"]

    def run(settings, *more, attempt=sums.run):
        runs.clear()
        (tmp_path / "course.toml").write_text(settings)
        return attempt(export, "--settings", tmp_path / "course.toml", *more)

    return run


def results_in(out):
    found = {path.name: json.loads(path.read_bytes()) for path in out.glob("results/*")}
    for results in found.values():
        del results["extra_data"]["stamp"]["edition"]
    return found


@pytest.mark.slow
def test_the_results_are_those_of_a_fresh_run(kit, sums, runs, tmp_path):
    export = sums.export("export", {"ann.py": kit.wrong, "bob.pdf": "%PDF"})
    (tmp_path / "course.toml").write_text(
        'bonus = ["solve_policy"]\n[points]\naction_values = 20\n[costs]\nidea = 5\nmethod = 5'
    )
    sums.run(export, assignment="planning")
    first = results_in(sums.out)
    sums.run(export, "--settings", tmp_path / "course.toml", assignment="planning")
    repriced = results_in(sums.out)
    assert len(runs) == 2 and repriced["ann.py.json"]["score"] != first["ann.py.json"]["score"]
    assert sums.rows()["ann"]["action_values"] == "19"
    sums.run(export, "--regrade", assignment="planning")
    assert len(runs) == 4 and results_in(sums.out) == repriced


def test_moves_are_listed_and_manual_points_are_kept(in_process, sums, again, runs):
    in_process("override", sums.out, "ann", 25, "--exercise", "doubled", "--reason", "Copied")
    said = again(POINTS)
    assert runs == [] and sums.scores() == {"ann": "90", "bob": "20"}
    assert "2 score(s) have moved:\n  ann: from 75 to 90\n  bob: from 50 to 20\n" in said


@pytest.mark.parametrize("setting", ["seed = 1", "time_limit = 3", 'visibility = "visible"'])
def test_any_other_setting_runs_the_work_again(again, runs, setting):
    again(f"{setting}\n{POINTS}")
    assert runs == ["ann.py", "bob.py"]


def test_what_other_software_assessed_is_not_used(again, runs, monkeypatch):
    monkeypatch.setattr(numpy, "__version__", "1.0.0")
    again(POINTS)
    assert runs == ["ann.py", "bob.py"]


def test_a_damaged_or_missing_assessment_is_made_again(sums, again, runs):
    stored = sums.out / "assessments/bob.py.jsonl"
    stored.write_bytes(stored.read_bytes().replace(b"negated", b"negates"))
    again(POINTS)
    assert runs == ["bob.py"] and sums.scores() == {"ann": "100", "bob": "20"}
    shutil.rmtree(stored.parent)
    assert "2 unchanged" in again(POINTS) and runs == []
    again("")
    assert runs == ["ann.py", "bob.py"] and sums.scores() == {"ann": "100", "bob": "50"}


def test_an_interrupted_regrade_resumes_by_running_the_work(sums, again, runs, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Grader, "assess", interrupt)
        assert again("", "--regrade", attempt=sums.attempt).returncode
    again("")
    assert runs == ["ann.py", "bob.py"]


def test_both_tries_of_a_timeout_are_kept_and_the_better_is_chosen_anew(sums, runs, tmp_path):
    export = sums.export("export", {"ann.py": sums.right})
    assess, lost = Grader.assess, ["negated", "doubled"]

    def busy(grader, upload, submitters):
        upload.write_text(sums.right.replace(lost.pop(), "lost"))
        assessment = assess(grader, upload, submitters)
        assessment.timed_out = True
        return assessment

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Grader, "assess", busy)
        sums.run(export)
    for doubled, negated in [(20, 80), (70, 30)]:
        (tmp_path / "course.toml").write_text(f"points = {{doubled={doubled}, negated={negated}}}")
        sums.run(export, "--settings", tmp_path / "course.toml")
        assert sums.scores() == {"ann": str(max(doubled, negated))} and len(runs) == 2


def test_a_run_that_changes_nothing_rewrites_nothing(sums, again):
    def files():
        paths = [x for x in sums.out.rglob("*") if x.is_file() and x.name != ".lock"]
        return {path: (path.stat().st_ino, path.stat().st_mtime_ns) for path in paths}

    again(POINTS)
    before = files()
    again(POINTS)
    assert sums.out / "class.json" in before and files() == before
