"""What `rlgrade mark` does with an emptied mark, and what it says in the usual ways of working."""

import shutil

import pytest

import written_term

term = written_term.term


def test_emptying_a_mark_beside_a_new_comment_empties_it_aloud(term):
    term.run("mark", term.sheet(ann="21 Good"))
    said = term.run("mark", term.sheet(ann=" Look again"))
    assert "were emptied" in said and 'no mark ("Look again"), against the stored 21' in said
    assert term.column("status")[0] == "pending"


def test_emptying_a_mark_that_has_changed_since_is_refused(term):
    term.run("mark", term.sheet(ann="21"))
    emptied = term.sheet("emptied.csv", ann=" Look again")
    term.run("mark", term.sheet(ann="25"))
    assert "against the stored 25" in term.run("mark", emptied, code=1)
    assert term.column("why")[0] == "25"


def test_a_comment_from_a_sheet_without_the_mark_is_told_as_a_comment(term):
    comment = term.sheet("comment.csv", ann=" See me")
    term.run("mark", term.sheet(ann="21 Good"))
    said = term.run("mark", comment)
    assert 'comment.csv gives "See me", against the stored "Good".' in said
    assert "emptied" not in said and "no mark" not in said and term.column("why")[0] == "21"


def test_a_comment_that_is_held_back_is_not_called_a_mark(term):
    first, both = term.sheet("a.csv", ann=" One"), term.sheet("b.csv", ann="21 One")
    term.run("mark", first)
    term.run("mark", term.sheet(ann=" Two"))
    said = term.run("mark", both)
    assert "Took 1 mark(s)" in said and "stored comments stay" in said and "Not taken" not in said
    assert term.column("why")[0] == "21" and "Two" in term.page("ann")


def test_markers_who_split_a_sheet_are_not_shown_each_others_rows(term):
    first, second = term.sheet("a.csv", ann="30", cy="0"), term.sheet("b.csv", bob="30")
    term.run("mark", first)
    assert term.run("mark", second).splitlines() == [
        "Took 1 mark(s).",
        "2 blank row(s) were skipped. Those answers keep what other sheets gave them.",
        "No answer waits for a mark.",
    ]


@pytest.mark.slow
def test_mark_says_whose_page_must_be_sent_by_hand(kit, term):
    shutil.rmtree(term.out)
    files = {"team_11_901_hw.py": written_term.WORK["ann"]}
    term.regrade(kit.write(term.out.parent / "canvas", files))
    term.run("override", "11", 60, "--reason", "x")
    assert "Send them their own" in term.run("mark", term.sheet(**{"11": "30"}))


def test_whoever_corrects_their_own_sheet_is_told_how(term):
    sheets = {mark: term.sheet(f"{mark}.csv", ann=mark) for mark in ("21", "18", "")}

    def give(mark, *options, code=0):
        (own := term.out.parent / "own.csv").write_bytes((own.parent / sheets[mark]).read_bytes())
        return term.run("mark", own, *options, code=code)

    give("21")
    assert "correcting a sheet that you gave before, add --replace" in give("18", code=1)
    assert "were replaced" in give("18", "--replace")
    said = give("")
    assert "own.csv gives no mark, against the stored 18" in said and "present page" in said
