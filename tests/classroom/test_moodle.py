"""Moodle's download and worksheet, there and back."""

import csv
import io
import zipfile

import pytest

ON_TIME, LATE = "Thursday, 1 October 2026, 11:58 PM", "Saturday, 3 October 2026, 9:00 AM"
TUESDAY = "Tuesday, 6 October 2026, 11:59 PM"
GERMAN = {
    **{"Identifier": "ID", "Full name": "Vollständiger Name", "Username": "Anmeldename"},
    **{"ID number": "ID-Nummer", "Group": "Gruppe", "Grade": "Bewertung"},
    **{"Maximum grade": "Bestwertung", "Grade can be changed": "Änderbar"},
    **{"Last modified (submission)": "Abgabe", "Last modified (grade)": "Bewertet"},
    **{"Online text": "Texteingabe", "Feedback comments": "Feedback als Kommentar"},
}
AS_SAVED = {
    "as downloaded": lambda row: row,
    "reordered": lambda row: dict(reversed(row.items())),
    "in German": lambda row: {GERMAN.get(title, title): cell for title, cell in row.items()},
}


def line(number, name, *, sid="", status="Submitted for grading", time=ON_TIME, **more):
    return {
        "Identifier": f"Participant {number}",
        "Full name": name,
        "Username": more.get("user", f"u-{number}"),
        "ID number": sid,
        "Status": status,
        **({"Due date": more["due"]} if "due" in more else {}),
        **({"Group": more["group"]} if "group" in more else {}),
        "Grade": "",
        "Maximum grade": "100.00",
        "Grade can be changed": more.get("is_open", "Yes"),
        "Last modified (submission)": time,
        "Online text": "=1+1",
        "Last modified (grade)": "-",
        "Feedback comments": "Typed by staff",
    }


@pytest.fixture
def moodle(sums, tmp_path):
    def grade(folders, *lines, export="export", file="sums.py"):
        with open(tmp_path / "sheet.csv", "w", encoding="utf-8-sig", newline="") as sheet:
            writer = csv.DictWriter(sheet, lines[0])
            writer.writeheader()
            writer.writerows(lines)
        (tmp_path / "late.toml").write_text("[late_penalty]\npercent_per_day = 10")
        files = {f"{name}_assignsubmission_file/{file}": work for name, work in folders.items()}
        return sums.run(
            sums.export(export, files),
            *["--gradebook", tmp_path / "sheet.csv", "--settings", tmp_path / "late.toml"],
            *["--due", "2026-10-01T23:59-07:00"],
        )

    def pages():
        with zipfile.ZipFile(sums.out / "moodle-feedback.zip") as archive:
            return {name: archive.read(name).decode() for name in archive.namelist()}

    sums.grade, sums.pages = grade, pages
    sums.returned = lambda: (sums.out / "moodle-gradebook.csv").read_text("utf-8-sig")
    return sums


@pytest.mark.parametrize("save", AS_SAVED.values(), ids=AS_SAVED)
def test_two_students_with_one_name_have_their_own_work_and_comments_are_left_alone(moodle, save):
    lines = line(55, "Sam Fake", user="samfake"), line(56, "Sam Fake", user="samfake2")
    moodle.grade({"Sam Fake_55": moodle.half, "Sam Fake_56": moodle.right}, *map(save, lines))
    assert moodle.scores() == {"55": "50", "56": "100"}
    assert "sums: 50 / 100" in moodle.pages()["Participant_55_assignsubmission_file_/feedback.html"]
    needed = save({"Identifier": "Participant 56", "Grade": "100", "Last modified (grade)": "-"})
    assert needed.items() <= list(csv.DictReader(io.StringIO(moodle.returned())))[1].items()
    assert not any(text in moodle.returned() for text in ("Feedback", "Typed", "=1+1"))


@pytest.mark.parametrize("save", AS_SAVED.values(), ids=AS_SAVED)
def test_groups_get_their_own_work_and_page_whatever_numbers_coincide(moodle, save):
    lines = [
        line(2, "Ann Fake", sid="001", group="Q&A: one"),
        line(8, "Bob Fake", sid="002", group="Q&A: one"),
        line(1, "伟 王", sid="003", group="2"),
        line(9, "Di Fake", sid="004", group="Default group"),
    ]
    folders = {"Qamp;A one_7": moodle.right, "2_1": moodle.half, "Default group": moodle.right}
    said = moodle.grade(folders, *map(save, lines))
    assert moodle.scores() == {"2": "100", "8": "100", "1": "50", "9": "100"}
    assert {name: "sums: 100 /" in page for name, page in moodle.pages().items()} == {
        "Qamp;A one_7_assignsubmission_file/feedback.html": True,
        "2_1_assignsubmission_file/feedback.html": False,
    }
    assert "Send them their own from feedback/: Di Fake." in said


def test_an_unknown_groups_number_is_no_participants(moodle):
    moodle.grade({"第一组_1": moodle.right}, line(1, "伟 王", group="第二组"))
    assert moodle.scores()["1"] == "" and not (moodle.out / "moodle-feedback.zip").exists()


def test_a_groups_page_has_only_what_holds_for_all_its_members(in_process, moodle):
    names = {1: "Ann Fake", 2: "Bob Fake"}
    moodle.grade(
        {"A_7": moodle.half}, *(line(n, x, group="A", time=LATE) for n, x in names.items())
    )
    (page,) = moodle.pages().values()
    assert "sums: 40 / 100" in page and "Late by 2 days" in page
    for arguments in [
        ["1", "--due", "2026-10-05T12:00"],
        ["1", 30, "--exercise", "negated", "--comment", "Only for you"],
        ["2", 11, "--comment", "Only for you"],
    ]:
        assert in_process("override", moodle.out, *arguments, "--reason", "x").returncode == 0
    (page,) = moodle.pages().values()
    assert "sums: 50 / 100" in page
    for private in ["Ann", "Bob", "Only for you", "extension", "Late by", "Course staff"]:
        assert private not in page


@pytest.mark.parametrize("save", [AS_SAVED["as downloaded"], AS_SAVED["reordered"]])
def test_extensions_own_due_dates_drafts_and_locked_grades(moodle, save):
    usual, extended = "Thursday, 1 October 2026, 11:59 PM", "Submitted - Extension granted until: "
    lines = [
        line(1, "Ann", time=LATE, due=usual),
        line(2, "Bob", time=LATE, due=usual, status=extended + TUESDAY),
        line(3, "Cy", time=LATE, due="Friday, 2 October 2026, 11:59 PM"),
        line(4, "Di", due=usual, status="Draft (not submitted)", is_open="No"),
        line(5, "Ed", time=LATE, due="", status=extended + "6/10"),
        line(6, "Flo", due="6/10/26 23:59"),
    ]
    folders = {f"{x['Full name']}_{n}": moodle.right for n, x in enumerate(lines, 1)}
    moodle.grade(folders, *map(save, lines))
    assert list(moodle.scores().values()) == ["80", "100", "90", "100", "80", "100"]
    notes = [row["notes"] for row in moodle.rows().values()]
    assert "Has until" not in notes[0] and "Has until 2026-10-06 23:59" in notes[1]
    assert "is a draft" in notes[3] and "locked" in notes[3]
    assert ["cannot be read" in note for note in notes[3:]] == [False, True, True]


def test_a_newer_worksheets_time_replaces_a_stale_one_and_an_older_one_does_not(moodle):
    work = {"Ann_1": moodle.right}
    moodle.grade(work, line(1, "Ann"))
    said = moodle.grade(work, line(1, "Ann", time=LATE))
    assert "Ann (1): from 100 to 80" in said and "download the work again" in said
    assert "No score has moved" in moodle.grade(work, line(1, "Ann"))


def test_work_gets_its_own_time_back_when_the_later_upload_arrives(moodle):
    moodle.grade({"Ann_1": moodle.right}, line(1, "Ann"))
    moodle.grade({"Ann_1": moodle.right}, line(1, "Ann", time=LATE))
    moodle.grade({"Ann_1": "%PDF"}, line(1, "Ann", time=LATE), export="second", file="a.pdf")
    assert moodle.scores() == {"1": "100"}


def test_new_work_that_came_with_an_old_worksheet_takes_the_next_ones_time(moodle):
    moodle.grade({"Ann_1": moodle.half}, line(1, "Ann"))
    work = {"Ann_1": moodle.right}
    assert "have one time" in moodle.grade(work, line(1, "Ann"), export="second")
    moodle.grade(work, line(1, "Ann", time=LATE), export="second")
    assert moodle.scores() == {"1": "80"}
