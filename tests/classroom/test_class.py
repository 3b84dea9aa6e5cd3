"""rlgrade class, from an export to grades."""

import csv
import os
import subprocess
import sys
import zipfile

import pytest

from support import ROOT, edited, plus, rlgrade, solution


def test_nobody_is_dropped(kit, graded_class):
    rows = kit.grades(graded_class.out)
    assert {key.partition("@")[0]: row["status"] for key, row in rows.items()} == {
        **dict.fromkeys(["zoe", "yan", "wrong", "mallory", "odd", "submission_7"], "graded"),
        "lost": "missing",
    }
    assert rows["zoe@example.edu"]["score"] == rows["yan@example.edu"]["score"] == "100"
    assert rows["lost@example.edu"]["score"] == ""
    assert "lacks its folder" in rows["lost@example.edu"]["notes"]
    assert "does not say whose" in rows["submission_7"]["notes"]
    assert "latest counts. Not counted: submission_6 (0)" in rows["wrong@example.edu"]["notes"]
    assert "newer attempt" in rows["odd@example.edu"]["notes"]
    assert "Lost Fake" in graded_class.said


def test_a_row_has_points_per_function_and_text_that_stays_text(kit, graded_class):
    rows = kit.grades(graded_class.out)
    wrong = rows["wrong@example.edu"]
    assert float(wrong["score"]) == pytest.approx(86 + float(wrong["action_values"]))
    assert float(wrong["action_values"]) < 14
    assert (wrong["solve_policy"], wrong["mistakes"]) == ("18", "gamma-ignored")
    assert (rows["zoe@example.edu"]["name"], rows["zoe@example.edu"]["sid"]) == (
        "Zoë Fake",
        "'0123",
    )
    assert rows["mallory@example.edu"]["name"] == "'" + kit.markup
    assert (graded_class.out / "grades.csv").read_bytes().startswith(b"\xef\xbb\xbf")


@pytest.mark.slow
def test_scores_equal_those_given_one_by_one(tmp_path):
    (tmp_path / "course.toml").write_text("time_limit = 0.5")
    script = [sys.executable, ROOT / "benchmarks/whole_class.py", "check", "4"]
    options = ["--assignment", "planning", "--settings", tmp_path / "course.toml"]
    done = subprocess.run([*script, *options], capture_output=True, text=True)
    assert "4 of 4 scores agree" in done.stdout, done.stdout + done.stderr


def test_the_late_penalty_needs_a_due_date_and_no_regrade(kit, own_class, tmp_path):
    full = float(kit.grades(own_class.out)["wrong@example.edu"]["score"])
    settings = tmp_path / "course.toml"
    settings.write_text("[late_penalty]\npercent_per_day = 10\ngrace_minutes = 30")

    assert "each student's own due date" in own_class.rerun("--settings", settings)
    assert kit.grades(own_class.out)["wrong@example.edu"]["late_percent"] == "10"

    said = own_class.rerun("--settings", settings, "--due", "2026-09-30T23:59-07:00")
    rows = kit.grades(own_class.out)
    assert "6 unchanged" in said and "NOT applied to submission_7" in said
    assert float(rows["wrong@example.edu"]["score"]) == round(0.7 * full, 2)
    assert rows["zoe@example.edu"]["score"] == "100"


def test_a_canvas_download_fills_in_the_gradebook(in_process, kit, tmp_path):
    export = kit.write(
        tmp_path / "submissions.zip",
        {
            "fakeann_LATE_11_501_planning-1.py": "from helpers import *\n",
            "fakeann_LATE_11_502_helpers-2.py": kit.right,
            "fakebob_12_text.html": "<p>See my email.</p>",
        },
    )
    book, settings, out = tmp_path / "book.csv", tmp_path / "course.toml", tmp_path / "out"
    book.write_text(
        "Student;ID;SIS User ID;Section;Essay (8);HW 1: Planning (9);Final Score\n"
        "    Points Possible;;;;5,00;10,00;(read only)\n"
        "Fake, Ann;11;007;A;3,00;7,50;1\nFake, Bob;12;8;A;;EX;1\nFake, Cy;13;9;A;;4,00;1\n"
    )
    settings.write_text("[late_penalty]\npercent_per_day = 10")
    options = ["--out", out, "--gradebook", book, "--settings", settings]
    asked = in_process("class", "planning", export, *options)
    assert asked.returncode == 1 and "column: HW 1: Planning (9); Essay (8)" in asked.stderr
    done = in_process("class", "planning", export, *options, "--gradebook-column", "hw 1: planning")
    assert "the column 'HW 1: Planning (9)' has the scores" in done.stdout
    assert "late penalty was NOT applied" in done.stdout, done.stderr
    assert "scaled from 100 to 10" in done.stdout

    def filled_in():
        return list(csv.reader((out / "canvas-gradebook.csv").read_text("utf-8").splitlines()))

    assert filled_in()[0] == ["Student", "ID", "SIS User ID", "Section", "HW 1: Planning (9)"]
    assert [(row[1], row[-1]) for row in filled_in()[2:]] == [("11", "10")]
    rows = kit.grades(out)
    assert [(row["name"], row["score"], row["status"]) for row in rows.values()] == [
        ("Fake, Ann", "100", "graded"),
        ("Fake, Bob", "0", "refused"),
        ("Fake, Cy", "", "no submission"),
    ]
    assert rows["11"]["earlier_score"] == "75"
    assert in_process("override", out, "13", 55, "--reason", "By email").returncode == 0
    assert filled_in()[-1][-1] == "5.5"
    assert "'HW 1: Planning (9)'" in in_process("class", "planning", export, *options).stdout


@pytest.mark.slow
def test_a_plain_folder_with_every_kind_of_trouble(in_process, kit, sums, tmp_path):
    export = tmp_path / "export"
    peeks = f"def doubled(*_): raise ValueError(open('{export}/ann.py').read()[:99])"
    files = {"ann.py": sums.right, "ann.pdf": "%PDF", "peek/sums.py": plus(sums.right, peeks)}
    kit.write(export, {**files, os.fsdecode(b"Jos\xe9.zip"): "cut off"})
    (export / "link.py").symlink_to(export / "ann.py")
    done = rlgrade("class", sums.folder, export, "--out", tmp_path / "out", "--jobs", 1)
    rows = kit.grades(tmp_path / "out")
    assert done.returncode == 0
    assert {key: (row["score"], row["status"]) for key, row in rows.items()} == {
        "ann": ("100", "graded"),
        "Jos\ufffd": ("0", "refused"),
        "link.py": ("", "missing"),
        "peek": ("50", "graded"),
    }
    assert "the best counts" in rows["ann"]["notes"]
    assert "PermissionError" in str(kit.result(tmp_path / "out", "peek"))
    assert in_process("override", tmp_path / "out", "Jos", 1, "--reason", "Tried").returncode == 0


def test_a_damaged_download_is_a_fault_and_no_zero(in_process, kit, tmp_path):
    export = tmp_path / "export.zip"
    with zipfile.ZipFile(export, "w") as archive:
        archive.writestr("ann.py", "# to be damaged")
        archive.writestr("bob.pdf", "%PDF")
    export.write_bytes(edited(export.read_bytes(), b"to be", b"is so"))
    done = in_process("class", "planning", export, "--out", tmp_path / "out", "--jobs", 1)
    ann, bob = kit.grades(tmp_path / "out").values()
    assert (done.returncode, ann["status"], ann["score"], bob["score"]) == (1, "fault", "", "0")
    assert "Download it again" in ann["notes"]


def test_staff_are_told_of_a_worksheet_with_another_id(in_process, kit, tmp_path):
    metadata = "submission_1:\n  :submitters:\n  - :name: Ann Fake\n    :sid: '0042'\n"
    work = plus(solution("worksheet"), "student_id = 'somebody-else'")
    export = kit.write(
        tmp_path / "export",
        {"submission_metadata.yml": metadata, "submission_1/worksheet.py": work},
    )
    done = in_process("class", "worksheet", export, "--out", tmp_path / "out")
    assert done.returncode == 0, done.stderr
    (row,) = kit.grades(tmp_path / "out").values()
    assert "somebody-else" in row["notes"] and "0042" in row["notes"]
    assert "is not a submitter" in (tmp_path / "out/report.html").read_text("utf-8")
    assert "somebody-else" in in_process("replay", tmp_path / "out", "0042").stdout


def test_bad_arguments_are_named_and_change_nothing(in_process, graded_class, own_class, tmp_path):
    before = (own_class.out / "class.json").read_bytes()
    (tmp_path / "cut.zip").write_bytes(graded_class.export.read_bytes()[:500])
    for arguments, message in [
        (("prediction", graded_class.export), "holds the grades of planning"),
        (("planning", tmp_path / "cut.zip"), "nor a complete zip"),
        (("planning", tmp_path), "inside the export"),
    ]:
        done = in_process("class", *arguments, "--out", own_class.out)
        assert done.returncode == 1 and message in done.stderr and "Traceback" not in done.stderr
    assert (own_class.out / "class.json").read_bytes() == before


def test_a_file_with_the_skeletons_name_does_not_turn_a_class_into_one_student(
    in_process, kit, tmp_path
):
    files = {f"submissions/{name}.py": kit.right for name in ("ann", "planning")}
    export = kit.write(tmp_path / "class.zip", files)
    assert in_process("class", "planning", export, "--out", tmp_path / "out").returncode == 0
    assert set(kit.grades(tmp_path / "out")) == {"ann", "planning"}
