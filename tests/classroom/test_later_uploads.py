"""A later upload that holds nothing to grade."""

import json

import pytest

NOTE = "The last has nothing that can be graded"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("ann.py", "ann.pdf"),
        ("fakeann_11_501_sums.py", "fakeann_11_502_report.pdf"),
        ("fakeann_11_501_sums.py", "fakeann_11_text.html"),
        ("Ann_7_assignsubmission_file/sums.py", "Ann_7_assignsubmission_file/report.pdf"),
    ],
)
def test_the_latest_that_can_be_graded_counts(sums, first, second):
    sums.run(sums.export("first", {first: sums.right}))
    sums.run(sums.export("second", {second: "%PDF"}))
    (row,) = sums.rows().values()
    assert row["score"] == "100" and NOTE in row["notes"]


def test_it_counts_with_its_own_time_even_if_an_earlier_one_is_better(sums, tmp_path):
    (tmp_path / "late.toml").write_text("[late_penalty]\npercent_per_day = 10")
    attempts = [(1, "a.py", sums.right), (2, "a.py", sums.half), (5, "a.pdf", "%PDF")]
    files = {f"hw_ann_attempt_2026-10-0{day}-12-00-00_{name}": x for day, name, x in attempts}
    late = ["--settings", tmp_path / "late.toml", "--due", "2026-10-01T23:59-07:00"]
    sums.run(sums.export("export", files), *late)
    assert sums.scores() == {"ann": "45"}


def test_in_an_older_folder_only_a_class_run_mends_the_0_and_it_says_so(in_process, sums):
    sums.run(sums.export("first", {"ann.py": sums.right, "bob.py": sums.half}))
    sums.run(second := sums.export("second", {"ann.pdf": "%PDF"}))
    record = json.loads((sums.out / "class.json").read_bytes())
    (sums.out / "class.json").write_text(json.dumps({**record, "version": 2}))
    assert in_process("override", sums.out, "bob", 60, "--reason", "Close").returncode == 0
    assert sums.scores() == {"ann": "0", "bob": "60"}
    assert "ann: from 0 to 100" in sums.run(second)


def test_staff_are_told_of_a_better_attempt_that_gradescope_did_not_export(sums):
    history = {":score": 0, ":history": [{":score": 100}]}
    sums.run(sums.gradescope("export", (1, "", "Ann Fake,1,", history)))
    assert "activate that attempt" in sums.rows()["1"]["notes"]
