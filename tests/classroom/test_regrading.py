"""When a stored score stands, when it is graded again, and how staff hear of each move."""

import json
import shutil

import numpy
import pytest

STANDS = "Stored scores stand"


@pytest.fixture
def upgraded(sums, monkeypatch, tmp_path):
    """A class whose stored scores, 100 and 57, are from another version. This one gives Bob 50."""
    sums.own = shutil.copytree(sums.folder, tmp_path / "sums")
    sums.first = sums.export("first", {"ann.py": sums.right, "bob.py": sums.half})
    sums.again = lambda *more, export=sums.first: sums.run(export, *more, assignment=sums.own)
    with monkeypatch.context() as patch:
        patch.setattr(numpy, "__version__", "1.0.0")
        sums.again()
        path = sums.out / "results/bob.py.json"
        results = json.loads(path.read_bytes())
        results["score"] += 7
        results["tests"][-1]["score"] += 7
        path.write_text(json.dumps(results))
        sums.again()
    return sums


def test_an_upgrade_moves_no_score_until_regrade_and_each_version_is_named(in_process, upgraded):
    said = upgraded.again(export=upgraded.export("late", {"cy.py": upgraded.half}))
    assert upgraded.scores() == {"ann": "100", "bob": "57", "cy": "50"}
    assert STANDS in said and "No score has moved" in said
    assert "numpy 1.0.0: 2 student(s): ann; bob." in said
    assert f"numpy {numpy.__version__}: 1 student(s): cy." in said
    versions = [row["graded_by"].rpartition(" ")[2] for row in upgraded.rows().values()]
    assert versions == ["1.0.0", "1.0.0", numpy.__version__]
    assert "numpy 1.0.0. This is rlgrade" in in_process("replay", upgraded.out, "bob").stdout

    said = upgraded.again("--regrade")
    assert said.count(": from ") == 1 and "1 score(s) have moved:\n  bob: from 57 to 50\n" in said
    assert STANDS not in said and "3 unchanged" in upgraded.again()


@pytest.mark.parametrize(
    "settings", ["seed = 4", "[costs]\nidea = 11", "[points]\ndoubled = 50.5\nnegated = 49.5"]
)
def test_a_changed_setting_regrades_and_is_listed(upgraded, tmp_path, settings):
    (tmp_path / "course.toml").write_text(settings)
    assert "bob: from 57 to 50" in upgraded.again("--settings", tmp_path / "course.toml")


def test_a_changed_exercise_of_ones_own_regrades_and_is_listed(kit, upgraded):
    kit.write(upgraded.own, {"__pycache__/x.pyc": "", "samples/wrong/x.py": ""})
    assert STANDS in upgraded.again()
    kit.write(upgraded.own, {"data/table.csv": "1"})
    assert "bob: from 57 to 50" in upgraded.again()


def test_a_new_upload_or_a_gradebook_regrades_nobody_else(upgraded, tmp_path):
    book = tmp_path / "book.csv"
    book.write_text("Student,ID,SIS Login ID,Section,Sums (9)\nAnn,1,ann,A,\nBob,2,bob,A,\n")
    said = upgraded.again(
        "--gradebook", book, export=upgraded.export("late", {"ann.py": upgraded.half})
    )
    assert "Ann (ann): from 100 to 50" in said and upgraded.scores()["bob"] == "57"


def test_a_new_default_is_no_choice_of_staffs(upgraded, tmp_path):
    path = upgraded.out / "class.json"
    record = json.loads(path.read_bytes())
    edition = record["edition"]
    stored = [record["settings"], record["homework_settings"], edition["settings"]]
    for settings in [*stored, edition["defaults"]]:
        settings.update(time_limit=3.25, costs={"idea": 33})
    path.write_text(json.dumps(record))
    (tmp_path / "empty.toml").touch()
    for options in [[], ["--settings", tmp_path / "empty.toml"], []]:
        assert "2 unchanged" in upgraded.again(*options)


def test_moves_are_listed_by_the_run_that_finishes_an_interrupted_regrade(upgraded, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr("rlgrade.classroom.run.publish", interrupt)
        assert upgraded.attempt(upgraded.first, "--regrade", assignment=upgraded.own).returncode
    said = upgraded.again()
    assert "2 unchanged" in said and "bob: from 57 to 50" in said


@pytest.mark.slow
def test_built_in_points_that_a_release_has_changed_wait_for_regrade(
    in_process, own_class, graded_class
):
    path = own_class.out / "class.json"
    record = json.loads(path.read_bytes())
    record["edition"]["points"]["solve_policy"] += 1
    path.write_text(json.dumps(record))
    done = in_process(*graded_class.arguments, "--out", own_class.out)
    assert done.returncode == 1 and "Add --regrade" in done.stderr


@pytest.mark.slow
def test_a_timeout_counts_only_if_it_happens_again_alone(sums, tmp_path):
    # As Ann's code finds it, the machine is busy until the last of the class has been graded.
    stalls = f"""
def negated(rewards):
    import os, time
    if not os.path.exists({str(sums.out / "results/cy.py.json")!r}):
        time.sleep(60)
    return [-each for each in rewards]
"""
    hangs = "def negated(rewards):\n    while True: pass\n"
    (tmp_path / "course.toml").write_text("time_limit = 0.5")
    work = {"ann.py": sums.half + stalls, "bob.py": sums.half + hangs, "cy.py": sums.right}
    export = sums.export("export", work)
    done = sums.attempt(export, "--unconfined", "--settings", tmp_path / "course.toml")
    ann, bob, _ = sums.rows().values()
    assert ann["score"] == "100" and bob["status"] == "graded" and float(bob["score"]) < 100
    assert "one at a time: 2 of 2" in done.stderr
