"""Sheets from several markers: conflicts, comments, changing back, and the history of a mark."""

import json
import shutil
from pathlib import Path

import pytest

import written_term
from rlgrade.classroom.cells import number_in
from support import edited

term = written_term.term
# These were written by release 0.2.0, for the work in `term`: keep them so.
VERSION_2 = Path(__file__).with_name("overrides_version_2")


def stored(term):
    return json.loads((term.out / "overrides.json").read_bytes())


def history(term, who="ann"):
    own = stored(term)["students"][who]
    marks = [*own["earlier_marks"].get("why", []), own["marks"]["why"]]
    return [(each["score"], each["comment"]) for each in marks]


def test_a_mark_that_differs_from_an_unseen_one_stops_the_command(term):
    first, second = term.sheet("a.csv", ann="21 Good"), term.sheet("b.csv", ann="0", bob="7")
    term.run("mark", first)
    before = stored(term)
    said = term.run("mark", second, code=1)
    assert 'ann, why: b.csv gives 0, against the stored 21 ("Good") from a.csv' in said
    assert "--replace" in said and stored(term) == before

    assert "against the stored 21" in term.run("mark", second, "--replace")
    assert term.column("why") == ["0", "7", ""]
    assert history(term) == [(21, "Good"), (0, "")]
    assert "All 2 marks" in (term.out / "marking/why.html").read_text("utf-8")
    assert "Good" not in term.page("ann")


def test_two_sheets_in_one_command_conflict_as_they_would_in_two(term):
    sheets = term.sheet("a.csv", ann="21"), term.sheet("b.csv", ann="0")
    assert "gives 0, against another row's 21" in term.run("mark", *sheets, code=1)
    assert not (term.out / "overrides.json").exists()
    term.run("mark", *sheets, "--replace")
    assert history(term) == [(21, ""), (0, "")]


def test_markers_who_agree_or_share_the_work_do_not_conflict(term):
    first, second = (
        term.sheet("a.csv", ann="21 Good", cy="0"),
        term.sheet("b.csv", ann="21", bob="7"),
    )
    for sheet in (first, second, first):
        term.run("mark", sheet)
    assert term.column("why") == ["21", "7", "0"] and history(term) == [(21, "Good")]


def test_replace_leaves_alone_the_rows_that_nobody_typed_in(term):
    term.run("mark", term.sheet(ann="5"))
    old = term.sheet("old.csv", bob="7")
    term.run("mark", term.sheet(ann="20", bob="8", cy="0"))
    term.run("mark", old, "--replace")
    assert term.column("why") == ["20", "7", "0"]


@pytest.mark.parametrize("options", [[], ["--replace"]])
def test_a_comment_changes_only_the_comment(term, options):
    comment = term.sheet("comment.csv", ann=" See me")
    term.run("mark", term.sheet(ann="21 Good"))
    for _ in range(2):
        assert "ann, why" in term.run("mark", comment, *options)
        assert history(term) == [(21, "Good"), (21, "See me")]


def test_a_mark_leaves_a_comment_that_its_sheet_had_not_seen(term):
    mark = term.sheet("mark.csv", ann="21")
    term.run("mark", term.sheet(ann=" See me"))
    term.run("mark", mark)
    assert history(term) == [(None, "See me"), (21, "See me")]


@pytest.mark.parametrize("emptied", ["", " Good"])
def test_a_mark_can_be_emptied_and_an_old_sheet_does_not_bring_it_back(term, emptied):
    first = term.sheet("first.csv", ann="21 Good")
    term.run("mark", first)
    assert "gives no mark" in term.run("mark", term.sheet(ann=emptied))
    assert term.column("status")[0] == "pending" and not list(term.out.glob("feedback/*"))
    assert "Not taken again" in term.run("mark", first)
    assert term.column("why")[0] == ""
    term.run("mark", first, "--replace")
    assert [score for score, _ in history(term)] == [21, None, 21]


@pytest.mark.parametrize(("was", "shown"), [("10", "10"), ("", "no mark")])
def test_going_back_in_a_sheet_that_has_been_taken_is_refused_aloud(term, was, shown):
    term.run("mark", term.sheet(ann=was))
    back = (term.out / "marking/why.csv").read_bytes()
    term.run("mark", term.sheet("back.csv", ann="15"))
    Path("back.csv").write_bytes(back)
    said = term.run("mark", "back.csv")
    assert f"back.csv gives {shown}, against the stored 15" in said and "present page" in said
    assert term.column("why")[0] == "15"


@pytest.mark.parametrize("ten", ["1e1", "1E+01", "1,00E+01", "100e-1", "10."])
def test_a_mark_or_points_may_have_an_exponent(term, ten):
    sheet = term.sheet(ann=ten)
    sheet.write_text(sheet.read_text("utf-8").replace(",30,", ",3e1,"), "utf-8")
    term.run("mark", sheet)
    term.run("override", "bob", "1e1", "--reason", "x")
    assert (term.column("why")[0], term.column("score")[1]) == ("10", "10")


def test_a_gradebooks_points_may_have_an_exponent():
    assert [number_in(x) for x in ("1e1", "1.00E+02", "Excused", "1e999")] == [10, 100, None, None]


@pytest.mark.parametrize(("old", "new"), [("Less noise", "Less noisé"), ("ann", "anné")])
def test_a_sheet_in_cp1252_gets_a_message_that_says_how_to_save_it(term, old, new):
    sheet = term.sheet("excel.csv", ann="21")
    text = Path(sheet).read_text("utf-8").replace(old, new)
    Path(sheet).write_text(text, "cp1252")
    assert "Save it as CSV UTF-8" in term.run("mark", sheet, code=1)
    assert not (term.out / "overrides.json").exists()


def test_format_version_2_keeps_every_mark_and_override(term):
    shutil.copy(VERSION_2 / "overrides.json", term.out)
    was = stored(term)
    term.run("mark", term.sheet("empty.csv"))
    assert term.column("why") == ["21.5", "10", ""]
    assert term.column("score") == ["91.5", "63", "55"]
    now = stored(term)
    assert (was["version"], now["version"]) == (2, 4) and len(was["students"]) == 3
    for key, student in was["students"].items():
        old, new = student.pop("marks")["why"], now["students"][key]["marks"]["why"]
        assert new["number"] == len(old.pop("replaced")) + 1
        if student["extension"]:
            student["extension"]["is_local"] = None
        assert old.items() <= new.items() and student.items() <= now["students"][key].items()


def test_sheets_of_format_version_2_are_still_merged(term):
    shutil.copy(VERSION_2 / "overrides.json", term.out)
    assert "gives 5, against the stored 21.5" in term.run("mark", VERSION_2 / "first.csv", code=1)
    term.run("mark", VERSION_2 / "unsent.csv")
    assert history(term) == [(21.5, "Good, γ."), (25, "Better.")]


@pytest.mark.slow
def test_a_mark_for_an_earlier_answer_stays_in_the_history(kit, term):
    unsent = term.sheet("unsent.csv", ann="5")
    term.run("mark", term.sheet(ann="21"))
    further = {"ann": edited(written_term.WORK["ann"], "Less", "More")}
    term.regrade(kit.write(term.out.parent / "late", written_term.blackboard(further, 3)))
    term.run("mark", term.sheet(ann="12"))
    assert "has changed since it was read" in term.run("mark", unsent, "--replace")
    assert history(term) == [(21, ""), (12, "")]


def test_a_refused_upload_stays_refused_while_its_answer_waits(kit, term):
    kit.write(Path("later"), {"hw_dee_attempt_2026-10-01-12-00-00_hw.pdf": "%PDF"})
    assert "4 student(s) have no score" in term.regrade("later")
    assert term.column("status") == ["pending", "pending", "pending", "refused"]
    assert term.column("score") == ["", "", "", ""]
    assert "why: 1 student(s) still wait" in term.mark_all()
    term.run("mark", term.sheet(dee="12"))
    assert (term.column("status")[-1], term.column("score")[-1]) == ("refused", "12")
