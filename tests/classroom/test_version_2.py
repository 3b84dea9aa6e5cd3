"""A folder of format version 2. Those in version_2/ were written by that release: keep them so.

It has marks, an extension, manual points and a manual total. Di's result has a negative entry.
"""

import json
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from support import edited
from written_work import script

DUE = ["--due", "2026-10-01T23:59+02:00"]


@pytest.fixture
def old(in_process, kit, tmp_path):
    """Its paths are relative, so commands run in its folder."""
    folder = shutil.copytree(Path(__file__).with_name("version_2"), tmp_path / "old")

    def run(*arguments):
        done = in_process(*arguments, cwd=folder)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def edit(name, was, now):
        (folder / name).write_text(edited((folder / name).read_text("utf-8"), was, now), "utf-8")

    return SimpleNamespace(
        folder=folder,
        run=run,
        edit=edit,
        grade=lambda *more: run("class", "hw.toml", *more, "--out", "grades"),
        rows=lambda: kit.grades(folder / "grades"),
        results=lambda: [path.read_bytes() for path in sorted(folder.glob("grades/results/*"))],
    )


def test_stored_points_that_were_given_back_are_shown_with_a_plus(old):
    old.run("override", "grades", "ann", "90", "--reason", "To write the pages again")
    page = (old.folder / "grades/feedback/bob.html").read_text("utf-8")
    assert "hidden tests and score" not in page and "discounting (−14)" in page
    assert "what the mistake costs (+30)" in page


def test_a_further_run_leaves_every_score_and_mark_as_it_was(old):
    before, results = old.rows(), old.results()
    assert [row["score"] for row in before.values()] == ["100", "71", "20", "77"]
    old.edit("hw.toml", "Why is TD's", "Explain why TD's")
    for options in [DUE, []]:
        said = old.grade("export.zip", *options)
        assert "4 unchanged" in said and "No score has moved" in said
        assert "Graded by rlgrade 0.2.0: 4 student(s)" in said
        rows = old.rows()
        assert "Half of it." in "".join(row.pop("comments") for row in rows.values())
        assert rows == {k: {**row, "graded_by": "rlgrade 0.2.0"} for k, row in before.items()}
    assert old.results() == results
    assert json.loads((old.folder / "grades/class.json").read_bytes())["version"] == 4
    page = (old.folder / "grades/feedback/di.html").read_text("utf-8")
    assert "what the mistake costs (−3.25)" in page and "Half of it." in page


def test_an_override_comes_first_and_the_other_scores_still_stand(old):
    old.run("override", "grades", "di", "--remove")
    assert "4 unchanged" in old.grade("export.zip")
    assert [row["score"] for row in old.rows().values()] == ["100", "71", "20", "75"]


@pytest.mark.slow
def test_new_points_in_the_homework_regrade_and_marks_stay(old):
    old.edit("hw.toml", "q12_model = 20", "q12_model = 10")
    said = old.grade("export.zip")
    assert "0 unchanged" in said and "ann: from 100 to 90" in said and "0.2.0:" not in said
    assert [row["why"] for row in old.rows().values()] == ["30", "21", "0", "15"]


def test_a_new_upload_is_graded_alone(kit, old):
    late = {"hw_di_attempt_2026-10-01-13-00-00_hw.py": script("Other words.")}
    said = old.grade(kit.write(old.folder / "late.zip", late))
    assert "4 unchanged" in said and "Graded by rlgrade 0.2.0: 3 student(s): ann; bob; cy." in said
    assert "di: the grader's points from 60 to 70; the score stays 77" in said


@pytest.mark.slow
def test_the_results_of_a_run_that_never_finished_are_not_trusted(old):
    old.edit("grades/class.json", '"finished": true', '"finished": false')
    assert "0 unchanged" in old.grade("export.zip")
