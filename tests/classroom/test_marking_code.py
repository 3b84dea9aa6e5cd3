"""Code that has no whole account: its page, and marks for a whole group."""

import pytest

import written_term
from written_term import blackboard
from written_work import script

pytestmark = pytest.mark.slow
term = written_term.term
NAME = "discounted_returns"
STRANGE = f"""\
def helper(x):
    return max(x) ** 2 / 7 + len(x)
def {NAME}(rewards, gamma):
    return [helper(rewards) for _ in rewards]
"""


@pytest.fixture
def hand_in(kit, term):
    def run(**code):
        work = blackboard({who: script(code=text) for who, text in code.items()}, 1)
        term.regrade(kit.write(term.out.parent / "-".join(code), work))

    return run


def test_one_mark_serves_a_group_until_it_is_emptied(term, hand_in):
    assert not (term.out / f"marking/{NAME}.html").exists()  # Bob's and Cy's bug has been found
    broken, unwritten = f"def {NAME}(rewards, gamma)\n    return 1", ""
    hand_in(di=broken, ed=STRANGE, flo=STRANGE.replace("helper", "other"), gus=unwritten)
    group, alone = term.rows_of(NAME)
    assert (group["name"], alone["name"]) == ("ed; flo", "di")
    assert "max(x) ** 2" in group["code"] and "expected G =" in group["feedback"]
    before = term.column(NAME)
    assert group["present_score"] == before[4]

    def sheet(path, typed):
        return term.sheet(path, name=NAME, **{group["id"]: typed})

    assert "needs a mark" in term.run("mark", sheet("comment.csv", " Close"), code=1)
    first, other = sheet("a.csv", "35 Close"), sheet("b.csv", "20")
    assert "35 for 2 student(s)" in term.run("mark", first)
    assert "gives 20, against the stored 35" in term.run("mark", other, code=1)
    term.regrade()
    assert term.column(NAME) == [*before[:4], "35", "35", before[6]]
    assert term.column("comments")[4] == f"{NAME}: Close" and "kept" not in term.column("notes")[4]
    term.run("mark", sheet("emptied.csv", ""))
    assert term.column(NAME) == before


def test_a_students_own_points_and_new_work_are_not_overwritten(term, hand_in):
    hand_in(di=f"def {NAME}(rewards, gamma)", ed=STRANGE, flo=STRANGE)
    group, alone = (row["id"] for row in term.rows_of(NAME))
    sheet = term.sheet("a.csv", name=NAME, **{group: "35", alone: "5"})
    term.run("override", "ed", 41, "--exercise", NAME, "--reason", "Agreed")
    term.run("override", "di", 9, "--exercise", NAME, "--reason", "Agreed")
    assert f"have changed it: {alone} (5)" in term.run("mark", sheet)
    assert term.column(NAME)[3:] == ["9", "41", "35"]
    term.run("override", "--group", group, "--remove")
    assert term.rows_of(NAME)[0]["mark"] == ""
