"""A second export into the same folder."""

import shutil
import zipfile

import pytest

from support import edited

ANN, BOB = "Ann Fake,1,ann@example.edu", "Bob Fake,2,bob@example.edu"
BOOK = """\
Student,ID,SIS User ID,SIS Login ID,Section,Sums (9)
"Fake, Ann",11,1,ann@example.edu,A,
"Fake, Bob",12,2,bob@example.edu,A,
"Fake, Cy",13,3,cy-login,A,
"""


def on(day):
    return {":created_at": f"2026-10-{day:02} 02:00:00.000000000 Z"}


@pytest.mark.parametrize("second", ["export.zip", "late"], ids=["overwritten", "deleted"])
def test_the_first_exports_students_stay_and_are_regraded(in_process, sums, tmp_path, second):
    first = sums.export("export.zip", {"ann.py": sums.half, "bob.py": sums.right})
    sums.run(first)
    assert in_process("override", sums.out, "ann", 60, "--reason", "Unclear").returncode == 0
    first.unlink()
    late = sums.export(second, {"bob.py": sums.half, "cy.py": sums.right})
    assert "2 unchanged" in sums.run(late)
    assert sums.scores() == {"ann": "60", "bob": "50", "cy": "100"}
    assert "later export's counts. Not counted: bob.py (100)" in sums.rows()["bob"]["notes"]
    replayed = in_process("replay", sums.out, "ann").stdout
    assert "doubled: 50 / 50" in replayed and "Warning" not in replayed

    (tmp_path / "course.toml").write_text("points = {doubled = 80, negated = 20}")
    assert "4 submission(s), 0 unchanged" in sums.run(
        late, "--seed", 9, "--settings", tmp_path / "course.toml"
    )
    assert sums.scores() == {"ann": "60", "bob": "80", "cy": "100"}
    assert sums.rows()["ann"]["graded_score"] == "80"


def test_giving_the_first_export_again_does_not_bring_old_work_back(sums, tmp_path):
    first = sums.export("first", {"ann/final.py": sums.half, "bob.py": sums.half})
    sums.run(first)
    sums.run(sums.export("late", {"ann/final.py": sums.right}))
    before = sums.rows()
    assert "3 submission(s), 3 unchanged" in sums.run(shutil.move(first, tmp_path / "moved"))
    assert sums.rows() == before and sums.scores() == {"ann": "100", "bob": "50"}


def test_a_change_in_place_can_be_undone(sums):
    for work, score in [(sums.half, "50"), (sums.right, "100"), (sums.half, "50")]:
        sums.run(sums.export("export", {"ann.py": work}))
        assert sums.scores() == {"ann": score}


def test_the_later_submission_counts_whichever_export_brought_it(sums):
    sums.run(sums.gradescope("a", (1, sums.half, ANN, on(5)), (2, sums.half, BOB, on(1))))
    sums.run(sums.gradescope("b", (3, sums.right, ANN, on(2)), (1, sums.right, BOB, on(6))))
    assert sums.scores() == {"ann@example.edu": "50", "bob@example.edu": "100"}
    sums.run(sums.export("by email", {"ann@example.edu.py": sums.wrong}))
    assert sums.scores() == {"ann@example.edu": "0", "bob@example.edu": "100"}


def test_a_damaged_or_incomplete_download_takes_nothing_away(sums, tmp_path):
    good = sums.gradescope("good", (1, sums.right, ANN), (2, sums.half, BOB))
    sums.run(good)
    with zipfile.ZipFile(bad := tmp_path / "bad.zip", "w") as archive:
        for name in ("submission_metadata.yml", "submission_1/work.py"):
            archive.write(good / name, name)
    bad.write_bytes(edited(bad.read_bytes(), b"negated", b"damaged"))
    assert sums.attempt(bad).returncode == 1
    assert sums.scores() == {"ann@example.edu": "", "bob@example.edu": "50"}
    assert "2 submission(s), 2 unchanged" in sums.run(good)
    assert sums.scores() == {"ann@example.edu": "100", "bob@example.edu": "50"}


def test_a_lost_copy_is_a_fault_until_its_export_is_given_again(sums):
    sums.run(first := sums.export("first", {"ann.py": sums.right}))
    shutil.rmtree(sums.out / "work")
    late = sums.export("late", {"bob.py": sums.half})
    assert f"Run rlgrade class on {first} again" in sums.attempt(late, "--seed", 1).stdout
    sums.run(first)
    assert sums.scores() == {"ann": "100", "bob": "50"}


def test_a_corrected_layout_leaves_no_phantom_students(sums):
    export = sums.export("export", {"hw_1_7_a.py": sums.right, "hw_2_8_b.py": sums.half})
    assert sums.run(export).startswith("Canvas")
    sums.run(export, "--layout", "plain")
    assert sums.scores() == {"hw_1_7_a": "100", "hw_2_8_b": "50"}


def test_the_gradebook_and_manual_scores_follow_exports_of_any_kind(in_process, sums, tmp_path):
    (tmp_path / "book.csv").write_text(BOOK)
    sums.run(sums.gradescope("a", (1, sums.half, ANN)))
    canvas = sums.export("b", {"fakeann_11_501_a.py": sums.right, "fakebob_12_502_a.py": sums.half})
    assert "Add --gradebook" in sums.refusal(canvas)
    sums.run(canvas, "--gradebook", tmp_path / "book.csv")
    assert in_process("override", sums.out, "cy-login", 70, "--reason", "Ill").returncode == 0
    sums.run(sums.gradescope("c", (5, sums.right, "Cy Fake,3,cy@example.edu")))
    assert sums.scores() == {"ann@example.edu": "100", "12": "50", "cy-login": "70"}
    assert sums.rows()["cy-login"]["graded_score"] == "100"
    filled = (sums.out / "canvas-gradebook.csv").read_text().splitlines()
    assert [line.rpartition(",")[2] for line in filled] == ["Sums (9)", "100", "50", "70"]


def test_two_people_with_one_email_keep_their_own_scores(in_process, sums, tmp_path):
    twin = "Bob Fake,2,ann@example.edu"
    (tmp_path / "book.csv").write_text(BOOK)
    first = sums.gradescope("a", (1, sums.right, ANN), (2, sums.half, twin))
    sums.run(first, "--gradebook", tmp_path / "book.csv")
    ann, bob = "ann@example.edu/1", "ann@example.edu/2"
    assert sums.scores() == {ann: "100", bob: "50", "cy-login": ""}
    assert "same email" in sums.rows()[ann]["notes"] and "Bob Fake" in sums.rows()[ann]["notes"]
    assert (
        "fits 2" in in_process("override", sums.out, "ann@example.edu", 1, "--reason", "x").stderr
    )
    sums.run(sums.gradescope("b", (3, sums.wrong, twin)))
    assert sums.scores() == {ann: "100", bob: "0", "cy-login": ""}
    assert '"Fake, Bob",12,2,bob@example.edu,A,0' in (sums.out / "canvas-gradebook.csv").read_text()


def test_a_corrected_name_is_no_new_student(sums):
    for name in ("Ann Fkae", "Ann Fake"):
        sums.run(sums.gradescope("a", (1, sums.right, f"{name},,ann@example.edu")))
    assert [row["name"] for row in sums.rows().values()] == ["Ann Fake"]


@pytest.mark.parametrize("order", [1, -1], ids=["in order", "reversed"])
def test_canvas_s_later_upload_counts_whichever_export_comes_last(sums, order):
    older = sums.export("older", {"fakeann_11_998_work.py": sums.right})
    newer = sums.export("newer", {"fakeann_11_1002_work-1.py": sums.half})
    for export in [older, newer][::order]:
        sums.run(export)
    assert sums.scores() == {"11": "50"} and "the latest counts" in sums.rows()["11"]["notes"]
    sums.run(sums.export("emailed", {"11.py": sums.wrong}))
    assert sums.scores() == {"11": "0"}
