"""What Gradescope, Canvas and Moodle really write and read."""

import csv

import pytest

from support import plus, solution

MOODLE = "Identifier,Full name,Status,Group,Grade,Maximum grade,Last modified (grade)\n"


def filled_in(sums, system, *columns):
    rows = csv.DictReader(
        (sums.out / f"{system}-gradebook.csv").read_text("utf-8-sig").splitlines()
    )
    return [tuple(row[column] for column in columns) for row in rows]


@pytest.mark.parametrize("between", ["...\n", "...\r\n---\n", "---\n"])
def test_every_entry_of_gradescopes_metadata_is_read(sums, between):
    entry = "submission_{0}:\n  :submitters: [':sid': s{0}]\n  :note: |+\n    text\n\n".format
    files = {"submission_1/a.py": sums.right, "submission_2/a.py": sums.half}
    metadata = f"---\n{entry(1)}{between}{entry(2)}...\n"
    sums.run(sums.export("export.zip", {"submission_metadata.yml": metadata, **files}))
    assert sums.scores() == {"s1": "100", "s2": "50"}


def test_canvas_gets_only_scores_for_the_right_users_and_no_byte_order_mark(sums, tmp_path):
    export = sums.export("export", {"team_101_502_9002_hw.py": sums.right})
    assert "might be user 502's" in sums.run(export)
    book = tmp_path / "book.csv"
    header = "LastName,FirstName,ID,Section,Sums (9)\n"
    book.write_text(f"{header}Fake,Ann,502,A,\nFake,Bob,503,A,\nFake,Cy,504,A,7\n", "utf-8-sig")
    said = sums.run(export, "--gradebook", book)
    assert "might be" not in said and "no maximum, so scores are out of 100" in said
    assert sums.scores() == {"502": "100", "503": "", "504": ""}
    assert (sums.out / "canvas-gradebook.csv").read_text("utf-8") == f"{header}Fake,Ann,502,A,100\n"


def test_moodle_groups_are_found_by_their_cleaned_names(in_process, sums, tmp_path):
    groups = ["Q&A", "R&D", "Group 1: Monday", "Ann's / Bob's", "Absent"]
    rows = [f"Participant {n},Fake {n},Submitted,{g},,100,-\n" for n, g in enumerate(groups, 1)]
    (tmp_path / "book.csv").write_text(MOODLE + "".join(rows))
    folders = {
        "QA_2": "right",
        "Ramp;D_1": "half",
        "Group 1 Monday_9": "wrong",
        "Anns  Bobs_5": "half",
    }
    files = {f"{name}_assignsubmission_file/a.py": vars(sums)[w] for name, w in folders.items()}
    said = sums.run(sums.export("export.zip", files), "--gradebook", tmp_path / "book.csv")
    assert filled_in(sums, "moodle", "Group", "Grade") == list(
        zip(groups, ["100", "50", "0", "50"])
    )
    again = in_process("override", sums.out, "1", 90, "--reason", "Late").stdout
    assert all("column 'Grade'" in each and "Allow updating" in each for each in (said, again))


@pytest.mark.parametrize(
    "row", ["Participant 101,Participant 101 (Ann Fake)", "Participant 101 (Ann Fake),Ann Fake"]
)
def test_moodles_anonymous_marking_matches_by_id(sums, tmp_path, row):
    (tmp_path / "book.csv").write_text(f"{MOODLE}{row},Submitted,,,100,-\n")
    export = sums.export("export", {"Participant_101_assignsubmission_file/a.py": sums.half})
    sums.run(export, "--gradebook", tmp_path / "book.csv")
    assert filled_in(sums, "moodle", "Identifier", "Grade") == [("Participant 101", "50")]


@pytest.mark.slow
def test_two_worksheets_with_one_student_id_get_a_note(sums):
    ann, bob, cy = (plus(solution("worksheet"), f"student_id = {x}") for x in ("'042'", 42, 7))
    entries = [(ann, "Ann Fake,,a@example.edu"), (bob, "Bob Fake,,b@example.edu"), (cy, "Cy,7,")]
    export = sums.gradescope("export", *((n, *each) for n, each in enumerate(entries)))
    sums.run(export, assignment="worksheet")
    assert [row["notes"] for row in sums.rows().values()] == [
        'Has the same student_id, "42", as Bob Fake (b@example.edu).',
        'Has the same student_id, "42", as Ann Fake (a@example.edu).',
        "",
    ]
