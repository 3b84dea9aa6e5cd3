"""A folder of format version 1. Those in version_1/ were written by that release: keep them so."""

import json
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

SCORES = {"al": "14", "ann": "14", "bob": "40", "cy": "55"}


@pytest.fixture
def old(in_process, kit, tmp_path):
    """Its paths are relative, so commands run in its folder."""
    folder = shutil.copytree(Path(__file__).with_name("version_1"), tmp_path / "old")

    def run(*arguments, code=0):
        done = in_process(*arguments, cwd=folder)
        assert done.returncode == code, done.stdout + done.stderr
        return done.stdout + done.stderr

    def rows():
        return {key.partition("@")[0]: row for key, row in kit.grades(folder / "grades").items()}

    late = "submission_9:\n  :submitters: [{':name': Di Fake, ':email': di@example.edu}]"
    return SimpleNamespace(
        folder=folder,
        late={"submission_metadata.yml": late, "submission_9/planning.py": kit.right},
        run=run,
        grade=lambda *more, **code: run("class", "planning", *more, "--out", "grades", **code),
        rows=rows,
        scores=lambda: {key: row["score"] for key, row in rows().items()},
    )


def test_override_and_replay(old):
    before, manual = old.rows(), json.loads((old.folder / "grades/overrides.json").read_bytes())
    assert "'Planning (9)'" in old.run("override", "grades", "101", 20, "--reason", "Close")
    assert old.scores() == {**SCORES, "ann": "20"}
    old.run("override", "grades", "101", "--remove")
    for key, row in old.rows().items():
        new = {"notes": "", "feedback": "", "graded_by": ""}
        assert {**row, **new} == {**before[key], **new, "comments": ""}
    stored = json.loads((old.folder / "grades/overrides.json").read_bytes())
    assert (stored["version"], list(stored["students"])) == (4, list(manual["students"]))
    assert list(manual["students"]) == ["bob@example.edu", "cy@example.edu"]
    for key, was in manual["students"].items():
        now = stored["students"][key]
        assert was.items() <= {"name": now["name"], **now["total"]}.items()
        # Its reason was written for staff.
        assert was["reason"] not in "".join(map(Path.read_text, old.folder.glob("*/feedback/*")))
    said = old.run("replay", "grades", "bob", "action_values")
    assert "seed 7" in said and "A hidden" in said


def test_resuming_keeps_the_rules_the_gradebook_and_the_manual_scores(old):
    results = [path.read_bytes() for path in sorted(old.folder.glob("grades/results/*"))]
    for options in [[], ["--seed", 7]]:
        said = old.grade("export.zip", *options)
        assert "Seed 7," in said and "2 unchanged" in said and "No score has moved" in said
        assert "Graded by rlgrade 0.1.0: 3 student(s)" in said
    assert results == [path.read_bytes() for path in sorted(old.folder.glob("grades/results/*"))]
    assert old.scores() == SCORES and old.rows()["bob"]["late_percent"] == "10"
    assert old.rows()["ann"]["notes"] == ""
    record = json.loads((old.folder / "grades/class.json").read_bytes())
    assert (record["version"], record["settings"]["time_limit"]) == (4, 5)
    assert "cy@example.edu,A,55" in (old.folder / "grades/canvas-gradebook.csv").read_text()


@pytest.mark.slow
def test_a_second_export_first_copies_the_work_of_the_first(kit, old):
    old.grade(kit.write(old.folder / "late.zip", old.late))
    assert old.scores() == {**SCORES, "di": "100"}
    (old.folder / "export.zip").unlink()
    assert "3 submission(s), 0 unchanged" in old.grade("late.zip", "--seed", 8)
    assert set(old.scores()) == {*SCORES, "di"} and "rlgrade 0.1.0" not in str(old.rows())
    assert "A hidden" in old.run("replay", "grades", "bob", "action_values")


@pytest.mark.slow
def test_without_the_first_export_its_results_stand_and_are_never_mixed(kit, old):
    shutil.copy(old.folder / "export.zip", old.folder / "found.zip")
    old.grade(kit.write(old.folder / "export.zip", old.late))
    assert old.scores() == {**SCORES, "di": "100"}
    assert "earlier run's result stands" in old.rows()["ann"]["notes"]
    assert "--export" in old.run("replay", "grades", "bob", code=1)
    assert "A hidden" in old.run("replay", "grades", "bob", "--export", "found.zip")

    before = (old.folder / "grades/class.json").read_bytes()
    assert "Al Fake; Ann Fake; Bob Fake" in old.grade("export.zip", "--seed", 8, code=1)
    assert (old.folder / "grades/class.json").read_bytes() == before
    assert "3 submission(s), 0 unchanged" in old.grade("found.zip", "--seed", 8)
    assert "rlgrade 0.1.0" not in str(old.rows()) and old.rows()["ann"]["notes"] == ""
