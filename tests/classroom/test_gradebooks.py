"""Reading, matching and filling in gradebooks, as downloaded and as re-saved."""

import csv
import io

import pytest

from rlgrade.classroom.cells import as_text, number_in
from rlgrade.classroom.exports.gradebooks import filled_in, read_gradebook
from rlgrade.classroom.exports.matching import match_students
from rlgrade.classroom.roster.students import ClassSubmission, Roster, Student
from rlgrade.faults import SetupError

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Essay (8),Planning (9),Current Score
,,,,,Manual Posting,Manual Posting,
    Points Possible,,,,,5.00,20.00,(read only)
"Fake, Zoë",11,123,zoe@example.edu,A,1.00,7.50,9.00
"Fake, Bob",12,124,bob@example.edu,A,,,0.00
"""
MOODLE = """\
Identifier,Full name,Email address,Status,Group,Grade,Maximum grade,Last modified (grade)
Participant 11,Zoë Fake,zoe@example.edu,Submitted for grading,Team A,7.50,20.00,-
Participant 12,Bob Fake,bob@example.edu,No submission,Team A,,20.00,-
"""
GERMAN = (
    MOODLE.replace("Identifier,Full name", "ID,Vollständiger Name")
    .replace("Grade,Maximum grade", "Bewertung,Bestwertung")
    .replace("Participant ", "Teilnehmer/in")
)


def resaved(text, delimiter):
    copy = io.StringIO()
    csv.writer(copy, delimiter=delimiter).writerows(
        [cell.replace(".50", ",5").replace(".00", ",00") for cell in row]
        for row in csv.reader(text.splitlines())
    )
    return copy.getvalue()


@pytest.fixture
def read(tmp_path):
    def run(content, column=None):
        path = tmp_path / "book.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_gradebook(path, "planning", column)

    return run


def roster_of(layout, *students):
    roster = Roster(layout)
    for number, student in enumerate(students):
        roster.add(ClassSubmission(f"work{number}", {"a.py": "a.py"}), student)
    return roster


@pytest.mark.parametrize("text", [CANVAS, MOODLE, GERMAN], ids=["canvas", "moodle", "german"])
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text,
        lambda text: resaved(text, ";").encode("utf-8-sig"),
        lambda text: resaved(text, "\t"),
        lambda text: text.replace("Points Possible", "Points\xa0Possible"),
        lambda text: "sep=;\r\n" + resaved(text, ";") + ";;;;\r\n",
        lambda text: "Grades of May\n\n" + text.replace("\n", ",,\r"),
    ],
)
def test_a_gradebook_is_filled_in_however_it_was_saved(read, text, save):
    book = read(save(text))
    match_students(roster_of(book.system, Student("11", "Zoë Fake")), book)
    assert book.earlier_score(book.lines[0], 100) == 37.5
    header, *rows = csv.reader(filled_in(book, {"11": 86.5}, 100).decode("utf-8-sig").splitlines())
    assert header[book.column] in ("Planning (9)", "Grade", "Bewertung")
    assert [row[book.column] for row in rows if "Fake" in str(row)] == ["17.3"]
    assert "Essay (8)" not in header


def test_names_in_a_windows_code_page_still_match(read):
    book = read(MOODLE.encode("cp1252"))
    match_students(roster_of("moodle", Student("11", "Zoë Fake")), book)
    assert [line.student for line in book.lines] == ["11", "12"]


def test_moodle_groups_match_by_name_and_never_by_their_number(read):
    roster = roster_of("moodle", Student("11", "Team A"), Student("12", "Team B"))
    match_students(roster, read(MOODLE))
    assert {each.name: each.submissions for each in roster.students.values()} == {
        "Zoë Fake": ["work0"],
        "Bob Fake": ["work0"],
        "Team B": ["work1"],
    }
    assert "Not found in the gradebook" in roster.students["work1"].notes[0]


def test_two_moodle_groups_with_one_folder_name_are_not_matched(read):
    book = read(MOODLE.replace("Team A", "A/B", 1).replace("Team A", "AB"))
    match_students(roster := roster_of("moodle", Student("7", "AB")), book)
    assert [key for key, each in roster.students.items() if each.submissions] == ["7"]


def test_anonymous_marking_matches_by_participant(read):
    book = read("Identifier,Status,Grade,Maximum grade\nParticipant 11,Submitted,,20.00\n")
    roster = roster_of("moodle", Student("11", "Participant"))
    match_students(roster, book)
    assert roster.students["11"].submissions == ["work0"]


def test_another_systems_export_matches_by_email_or_student_number(read):
    book = read(CANVAS)
    students = Student("z", "Z", sid="0123"), Student("b", "B", email="BOB@example.edu")
    roster = roster_of("gradescope", *students, Student("11", "Eleven", sid="11"))
    match_students(roster, book)
    assert [line.student for line in book.lines] == ["z", "b"]
    assert roster.students["11"].notes


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CANVAS.replace("Planning", "HW 1"), r"--gradebook-column: Essay \(8\); HW 1 \(9\)"),
        (CANVAS.replace("Essay", "Planning"), "several"),
        (CANVAS.replace("Planning", "Project planning essay"), "no column is called exactly"),
        (CANVAS.replace(",12,", ",1.2E+13,"), "ID of Fake, Bob"),
        (CANVAS.replace(",12,", ",11,"), "two rows"),
        (MOODLE.replace("20.00", "Pass"), "not on a scale"),
        (GERMAN.encode("cp1252"), "CSV UTF-8"),
        (CANVAS.encode("utf-16"), "CSV UTF-8"),
        ("name,score\nAnn Fake,1\n", "neither Canvas's"),
    ],
)
def test_what_cannot_be_filled_in_safely_is_refused(read, content, message):
    with pytest.raises(SetupError, match=message):
        read(content)


def test_a_column_can_be_chosen(read):
    assert read(CANVAS, "essay").head[0][-1] == "Essay (8)"


def test_only_what_a_spreadsheet_would_change_is_marked_as_text():
    changed = ["=1+1", "+1", "-x", "@x", " =1", "007", "1234567890123456", "12E3", "1-2"]
    assert [as_text(each) for each in changed] == [f"'{each}" for each in changed]
    kept = ["", "123", "a007", "李 Fake", "O'Fake", "1a@example.edu"]
    assert [as_text(each) for each in kept] == kept


@pytest.mark.parametrize(
    ("cell", "number"),
    [("100.000", 100), ("8,125", 8.125), ("1,000.00", 1000), ("1.000,5", 1000.5), ("EX", None)],
)
def test_a_grade_is_read_whatever_its_decimals(cell, number):
    assert number_in(cell) == number


def test_a_grade_that_may_be_one_or_a_thousand_is_refused():
    with pytest.raises(SetupError, match="may mean 1 or 1000"):
        number_in("1,000")


def test_a_bonus_stops_at_moodle_s_maximum_but_not_at_canvas_s(sums, tmp_path):
    (tmp_path / "course.toml").write_text('bonus = ["negated"]')
    export = sums.export("export", {"zoe@example.edu.py": sums.right})
    for system, text, row in [("moodle", MOODLE, ",20,20.00,"), ("canvas", CANVAS, ",A,40")]:
        (tmp_path / "book.csv").write_text(text.replace("Planning", "Sums"), "utf-8")
        options = "--settings", tmp_path / "course.toml", "--gradebook", tmp_path / "book.csv"
        said = sums.run(export, *options)
        assert row in (sums.out / f"{system}-gradebook.csv").read_text("utf-8")
        assert ("1 student(s) with a bonus" in said) == (system == "moodle")
        assert sums.scores()["zoe@example.edu"] == "100"
