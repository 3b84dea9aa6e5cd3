"""Marks, points for one exercise, extensions and bonuses, and the feedback that explains them."""

import json
import re
import shutil
import zipfile

import pytest
from markupsafe import Markup

import written_term
from support import edited
from written_term import WORK, blackboard
from written_work import HOMEWORK, RIGHT, script

GRADEBOOK = "Student,ID,Section,hw (9)\nPoints Possible,,,100\nAnn,1,A,\nBob,2,A,\nCy,3,A,\n"
term = written_term.term


def test_an_unmarked_answer_is_pending_even_if_it_is_blank(term):
    assert (term.column("score"), term.column("why")) == ([""] * 3, [""] * 3)
    assert term.column("graded_score")[0] == "63" and not list(term.out.glob("feedback/*"))
    assert "'=2+2 <b>" in (term.out / "marking/why.csv").read_text("utf-8")

    said = term.run("mark", term.sheet(delimiter=";", ann="27,5"))
    assert "2 student(s) still wait" in said and "1 mark(s) are below full points" in said
    assert term.column("score") == ["87.75", "", ""]
    assert term.column("status") == ["graded", "pending", "pending"]


@pytest.mark.parametrize("mark", ["30.5", "-1", "nan", "3/4", "12-Mar"])
def test_one_bad_mark_stops_them_all(term, mark):
    said = term.run("mark", term.sheet(ann="30", bob=mark), code=1)
    assert "'bob'" in said and "from 0 to 30" in said
    assert not (term.out / "overrides.json").exists()


def test_marks_are_never_lost_to_another_command_or_an_old_sheet(term):
    term.sheet(ann="5")
    assert "give it to rlgrade mark" in term.run("override", "cy", 1, "--reason", "x", code=1)
    term.run("mark", "out/marking/why.csv")
    old, other = term.sheet("old.csv", bob="7"), term.sheet("other.csv", bob="8")
    assert "another row" in term.run("mark", old, other, code=1)
    term.run("mark", term.sheet("new.csv", ann="20"))
    term.run("mark", old)
    assert term.column("why") == ["20", "7", ""]


def test_a_sheet_given_again_does_not_undo_a_correction(term):
    first, longer = term.sheet("first.csv", ann="5"), term.sheet("longer.csv", ann="5", bob="7")
    term.run("mark", first)
    term.run("mark", term.sheet("corrected.csv", ann="20"))
    assert "ann, why: longer.csv gives 5, against the stored 20" in term.run("mark", longer)
    assert term.column("why") == ["20", "7", ""]
    for mark in ("5", "20"):
        assert "Not taken" not in term.run("mark", term.sheet(ann=mark))
        assert term.column("why")[0] == mark


def test_a_comment_alone_is_no_mark_and_a_0_for_an_answer_needs_one(term):
    said = term.run("mark", term.sheet(ann=" Later", bob="0", cy="0"))
    assert "Took 2 mark(s)" in said and "1 mark(s) are below full points" in said
    term.run("override", "ann", 50, "--reason", "x")
    assert "Not marked. Later" in Markup(term.page("ann")).striptags()


def test_a_page_gives_the_account_first_and_its_costs_add_up_to_the_loss(term):
    term.mark_all()
    page = term.page("bob")
    costs = re.findall(r'class="who">([^<]*) \(−([\d.]+)\)', page)
    assert costs[0][0] == "hidden tests and score" and "keeps 60% of its points: 30 of 50" in page
    assert sum(float(cost) for _, cost in costs) == 20


def test_feedback_explains_each_lost_point_and_holds_nothing_of_staffs(term):
    term.mark_all()
    term.run(
        "override",
        "bob",
        12,
        "--exercise",
        "q12_model",
        "--reason",
        "As ann's",
        "--comment",
        "Half",
    )
    page = term.page("bob")
    for wanted in ["Late by 1 day: 10%", "Say &lt;why&gt;.", "=2+2 &lt;b&gt;", "Half", "expected"]:
        assert wanted in page
    assert "handed in at 2026-10-02 12:00+02:00" in page
    for secret in ["48151623", "As ann", "bootstraps", "Less noise", "<script"]:
        assert secret not in page
    assert "Only DP must be given" in term.page("cy") and "No answer was found" in term.page("cy")


def test_a_group_of_identical_answers_gets_points_by_one_command(term):
    term.mark_all()
    before = term.column("score")
    report = (term.out / "report.html").read_text("utf-8")
    group = "discounted_returns-" + report.partition("--group discounted_returns-")[2][:8]
    term.run("override", "--group", group, 40, "--reason", "One slip")
    assert term.column("score") == ["90", "63", "36"]
    term.run("override", "--group", group, "--remove")
    assert term.column("score") == before


def test_replay_gives_no_score_for_a_written_answer(in_process, term):
    said = in_process("replay", "out", "ann").stdout
    assert "q12_model: 20 / 20" in said and "why is marked by hand" in said


def test_an_extension_is_one_students_due_date(term):
    term.mark_all()
    assert "before the class's" in term.run(
        "override", "ann", "--due", "2026-09-01T00:00", "--reason", "x", code=1
    )
    term.run("override", "ann", "--due", "2026-10-02T12:00", "--reason", "Ill")
    assert term.column("late_percent") == ["", "10", "10"] and "Ill" not in term.page("ann")
    term.run("override", "ann", "--remove-extension")
    assert term.column("score")[0] == "90"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["ann", 21, "--exercise", "q12_model"], "between 0 and 20"),
        (["ann", 1, "--exercise", "td0"], "has no td0"),
        (["ann", 1, "--exercise", "why"], "marked by hand"),
        (["--group", "td0-123", 1], "No group"),
    ],
)
def test_doubtful_points_are_refused(term, arguments, message):
    assert message in term.run("override", *arguments, "--reason", "x", code=1)


@pytest.mark.slow
def test_adjustments_stay_right_after_a_regrade_and_further_work(kit, term):
    term.mark_all()
    for who in ("bob", "cy"):
        term.run("override", who, 40, "--exercise", "discounted_returns", "--reason", "Slip")
        term.run("override", who, "--due", "2026-10-05T00:00", "--reason", "Ill")
    homework = edited(HOMEWORK, "points = 30", "points = 60")
    (term.out.parent / "hw.toml").write_text(f'bonus = ["q12_model"]\n{homework}')
    term.regrade("export", "--seed", 2)
    assert term.column("score") == ["117", "80", "40"] and "117 / 110" in term.page("ann")

    further = {"ann": script("Other words."), "cy": script("", RIGHT, "B")}
    term.regrade(kit.write(term.out.parent / "late", blackboard(further, 3)))
    assert term.column("score") == ["", "80", "50"]
    ann, _, cy = term.column("notes")
    assert "has changed since it was given 30" in ann and "kept but not applied" in cy
    assert not (term.out / "feedback/ann.html").exists()
    stored = json.loads((term.out / "overrides.json").read_bytes())["students"]
    assert stored["ann"]["marks"]["why"]["score"] == 30


@pytest.mark.slow
def test_a_group_is_marked_once_and_nobody_sees_anothers_id_or_a_hidden_test(kit, term):
    shutil.rmtree(term.out)
    homework = edited(HOMEWORK, "q12_model = 20", "q12_model = 10\nq1_returns = 10")
    (term.out.parent / "hw.toml").write_text(f'visibility = "hidden"\n{homework}')
    metadata = """
    submission_1: {":submitters": [{":email": a@x.edu}, {":email": partner@x.edu}]}
    submission_2: {":submitters": [{":email": c@x.edu}]}"""
    files = {"submission_1/hw.py": script() + 'student_id = "b@x.edu"', "submission_2/hw.py": RIGHT}
    term.regrade(
        kit.write(term.out.parent / "both", {**files, "submission_metadata.yml": metadata})
    )
    term.run("mark", term.sheet(**{"a@x.edu": "30"}))
    assert term.column("score") == ["90", "", "90"]
    page = (term.out / term.column("feedback")[0]).read_text("utf-8")
    assert "partner" not in page and "Expected" not in page and "(−10)" in page
    report = (term.out / "report.html").read_text("utf-8")
    assert "student_id" in report.partition('id="obstacles"')[2].partition("</section>")[0]


@pytest.mark.slow
def test_canvas_gets_only_final_scores_and_their_pages(kit, term):
    shutil.rmtree(term.out)
    files = {f"team_7_{n}_90{n}_hw.py": work for n, work in enumerate(WORK.values(), 1)}
    (term.out.parent / "book.csv").write_text(GRADEBOOK)
    term.regrade(kit.write(term.out.parent / "canvas", files), "--gradebook", "book.csv")
    term.run("mark", term.sheet(**{"1": "25"}))
    assert (term.out / "canvas-gradebook.csv").read_text().splitlines()[2:] == ["Ann,1,A,95"]
    with zipfile.ZipFile(term.out / "canvas-feedback.zip") as archive:
        assert archive.namelist() == ["1_901_feedback.html"]
