"""A second command on a folder: a corrected zone, a later upload, a roster that names staff."""

import json
import zipfile

import pytest

import written_term
from support import plus, solution

term = written_term.term

NEW_YORK, LOS_ANGELES = (["--timezone", f"America/{city}"] for city in ("New_York", "Los_Angeles"))
BOOK = 'Student,ID,Section,Sums (9)\n"Fake, Ann",11,A,\n"Fake, Bob",12,A,\n'


@pytest.fixture
def course(in_process, sums, tmp_path):
    (tmp_path / "late.toml").write_text("[late_penalty]\npercent_per_day = 10")
    (tmp_path / "book.csv").write_text(BOOK)
    sums.penalty = ["--settings", tmp_path / "late.toml"]
    sums.book = ["--gradebook", tmp_path / "book.csv"]

    def override(*words):
        done = in_process("override", sums.out, *words, "--reason", "x")
        assert done.returncode == 0, done.stderr
        return done.stdout

    def returned():
        if not (path := sums.out / "canvas-feedback.zip").exists():
            return {}
        with zipfile.ZipFile(path) as archive:
            return {name: archive.read(name).decode() for name in archive.namelist()}

    sums.override, sums.returned = override, returned
    return sums


@pytest.mark.parametrize(("offset", "score"), [("", "100"), ("-04:00", "90")])
def test_a_corrected_zone_moves_the_dates_that_were_typed_without_an_offset(course, offset, score):
    names = ["hw_ann_attempt_2026-10-25-19-30-00_a.py", "hw_bob_attempt_2026-10-24-19-30-00_a.py"]
    export = course.export("export", dict.fromkeys(names, course.right))
    course.run(export, *course.penalty, "--due", f"2026-10-24T20:00{offset}", *NEW_YORK)
    course.override("ann", "--due", f"2026-10-25T19:45{offset}")
    said = course.run(export, *LOS_ANGELES)
    assert course.scores() == {"ann": score, "bob": score}
    assert ("now ends at 2026-10-25 19:45-07:00" in said) == (not offset)
    course.run(export, *NEW_YORK)
    assert course.scores() == {"ann": "100", "bob": "100"}


def test_an_extension_of_format_version_2_follows_the_zone_of_its_due_date(course):
    export = course.export("export", {"hw_ann_attempt_2026-10-20-12-00-00_a.py": course.right})
    course.run(export, *course.penalty, "--due", "2026-10-24T20:00+02:00")
    ann = {"name": "ann", "extension": {"due": "2026-10-25T19:45:00+02:00", "reason": "Ill"}}
    (course.out / "overrides.json").write_text(json.dumps({"version": 2, "students": {"ann": ann}}))
    assert "now ends" not in course.run(export, *NEW_YORK)
    assert "now ends at 2026-10-25 19:45+01:00" in course.run(export, "--timezone", "Europe/Berlin")


@pytest.mark.parametrize("order", [list, reversed])
def test_canvas_gets_the_page_under_the_latest_upload(course, order):
    uploads = [("fakeann_11_501_sums.py", course.right), ("fakeann_11_502_a.pdf", "%PDF")]
    for number, upload in enumerate(order(uploads)):
        course.run(course.export(f"export{number}", dict([upload])), *course.book)
    ((name, page),) = course.returned().items()
    assert name == "11_502_feedback.html" and "sums: 100 / 100" in page
    assert "Your last upload has nothing that can be graded" in page


@pytest.mark.parametrize("later", ["fakeann_11_text.html", "teama_11_502_a.pdf"])
def test_a_page_that_cannot_go_with_the_latest_upload_is_sent_by_hand(course, later):
    course.run(course.export("first", {"fakeann_11_501_sums.py": course.right}), *course.book)
    said = course.run(course.export("second", {later: "%PDF"}))
    assert not course.returned() and "Send them their own from feedback/: Fake, Ann." in said


def test_override_says_whose_page_must_be_sent_by_hand(course):
    course.run(course.export("export", {"teama_11_501_sums.py": course.half}), *course.book)
    assert "Send them their own from feedback/: Fake, Ann." in course.override("11", 60)


@pytest.mark.parametrize(("change", "score"), [("", "100"), ("# more\n", "80")])
def test_a_late_pdf_beside_unchanged_code_does_not_make_it_late(course, change, score):
    first, second = (f"hw_ann_attempt_2026-10-0{day}-12-00-00_" for day in (1, 3))
    files = {first + "a.py": course.right, second + "a.py": course.right + change}
    export = course.export("export", {**files, second + "report.PDF": "%PDF"})
    said = course.run(export, *course.penalty, "--due", "2026-10-01T23:59-07:00")
    assert course.scores() == {"ann": score}
    assert ("are those of an earlier upload" in said) == (not change)


def test_staff_with_a_repository_get_no_row_even_if_the_roster_comes_later(course, tmp_path):
    roster = "username,first_name,last_name,role\nann,Ann,Fake,student\nprof,Pat,Fake,teacher\n"
    (tmp_path / "roster.csv").write_text(roster)
    files = {f"hw-submissions/hw-{who}/sums.py": course.right for who in ("ann", "prof")}
    course.run(export := course.export("clones", files))
    said = course.run(export, "--roster", tmp_path / "roster.csv")
    assert "hw-prof is not graded" in said and "Not in the roster" not in said
    course.run(export)
    assert course.scores() == {"ann": "100"}


def test_two_students_with_one_name_are_told_apart_by_id(course):
    names = [f"Sam Fake_{number}_assignsubmission_file/a.pdf" for number in (55, 56)]
    said = course.run(course.export("export", dict.fromkeys(names, "%PDF")))
    assert "  Sam Fake (55): " in said and "  Sam Fake (56): " in said
    assert "Sam Fake (56) now has 10" in course.override("56", 10)


def test_work_that_an_older_release_left_without_a_time_takes_the_stored_one(course, tmp_path):
    (tmp_path / "sheet.csv").write_text(
        "Identifier,Full name,Status,Grade,Maximum grade,Last modified (submission)\n"
        'Participant 56,Sam Fake,Submitted,,100,"Saturday, 3 October 2026, 9:00 AM"\n'
    )
    export = course.export("export", {"Sam Fake_56_assignsubmission_file/a.py": course.right})
    late = [*course.penalty, "--due", "2026-10-01T23:59-07:00"]
    course.run(export, *late, "--gradebook", tmp_path / "sheet.csv")
    # The migration takes the time from `listed_at`, which this record lacks.
    record = json.loads((course.out / "class.json").read_bytes())
    (course.out / "class.json").write_text(json.dumps({**record, "version": 2}))
    assert "NOT applied" not in course.run(export) and course.scores() == {"56": "80"}


@pytest.mark.slow
def test_a_late_document_counts_if_it_may_hold_a_missing_written_answer(kit, term):
    files = written_term.blackboard(written_term.WORK, 5)
    files |= {name.replace(".py", ".pdf"): "%PDF" for name in files}
    term.regrade(kit.write(term.out.parent / "late", files))
    ann, _, cy = term.column("submission")
    assert "10-02" in ann and "10-05" in cy and "may be in a later" in term.column("notes")[2]


@pytest.mark.slow
def test_staff_are_told_of_a_student_id_that_cannot_be_read(course):
    work = {"ann.py": plus(solution("worksheet"), "student_id = 2024-1234")}
    course.run(
        course.export("export", {**work, "bob.py": solution("worksheet")}), assignment="worksheet"
    )
    notes = [row["notes"] for row in course.rows().values()]
    assert "student_id is missing or cannot be read" in notes[0] and not notes[1]
