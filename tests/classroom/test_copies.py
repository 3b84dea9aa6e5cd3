"""The search for copies, on model-written samples. benchmarks/copies.py measures it."""

import re

import pytest

import written_term
from rlgrade.build.master import Master
from rlgrade.catalog import load_assignment
from rlgrade.classroom.likeness.copies import HandedOut, copies_among
from rlgrade.classroom.store.extracts import Extract, definitions_in
from rlgrade.settings import Settings
from rlgrade_core.written.answer import WrittenAnswer
from support import COURSE, edited, exercises_of, skeleton

term = written_term.term
SAMPLES = [
    [path.read_text("utf-8") for path in sorted(COURSE.glob(f"bank/{name}/samples/correct/*.py"))]
    for name in exercises_of("prediction")
]
STUDENTS = [list(each) for each in zip(*SAMPLES)]


def pairs(students, bugs=()):
    given = HandedOut(skeleton(), {})
    works = {
        str(i): given.own_work(
            Extract(list(definitions_in("\n".join(parts)))),
            {"td0": "x", "batch_td": "y"} if i in bugs else {},
        )
        for i, parts in enumerate(students)
    }
    return [copy.submissions for copy in copies_among(works)]


def test_independent_work_and_the_skeleton_are_not_copies():
    assert len(STUDENTS) >= 5
    assert pairs([*STUDENTS, *[[skeleton()]] * 2]) == []


def test_short_work_is_listed_only_if_it_is_identical_and_few_have_it():
    short, renamed = ["def f(x):\n    return x + 1"], ["def f(y):\n    return y + 1"]
    assert pairs([short, renamed, [skeleton(), *short]]) == [["0", "2"]]
    assert pairs([short] * 6) == []


def test_answers_are_alike_by_their_own_words():
    question = " ".join(f"asked{n}" for n in range(60))
    words = [f"word{n}" for n in range(40)]
    equation = f"${' + '.join(words)}$"
    texts = [
        " ".join(words),
        f"Well: {', '.join(words[:30]).upper()} and so on, as the plot of the errors shows us.",
        f"{question} {equation} Less noise.",
        f"{question} {equation} It bootstraps.",
    ]
    given = HandedOut("", {"why": question})
    extracts = [Extract([], {"why": WrittenAnswer(text)}) for text in texts]
    (copy,) = copies_among({str(i): given.own_work(x, {}) for i, x in enumerate(extracts)})
    assert (copy.submissions, copy.evidence) == (["0", "1"], "answers to why 73% alike")


def test_renaming_reordering_and_comments_hide_nothing():
    def disguised(code):
        code = re.sub(r"(?<![.\w])(episodes?|gamma|state|reward|v|np)\b", r"my_\1", code)
        return re.sub(r"(?m)^( +)return ", r"\1# All done\n\1return ", code)

    assert pairs([map(disguised, reversed(STUDENTS[0])), *STUDENTS]) == [["0", "1"]]


def test_shared_bugs_count_only_while_they_are_rare():
    students = [STUDENTS[0][:8] + STUDENTS[1][8:], STUDENTS[0], *STUDENTS[2:]]
    assert pairs(students, bugs=[0, 1]) == [["0", "1"]]
    assert pairs(students) == pairs(students, bugs=range(5)) == []


def test_a_solution_that_many_passed_round_is_one_group():
    assert [len(each) for each in pairs([STUDENTS[0]] * 30 + STUDENTS[1:])] == [30]


def test_a_class_is_compared_with_itself_and_with_an_earlier_year(sums, tmp_path):
    commented = f"# My own idea <b>\n{sums.half}"
    sums.run(sums.export("old", {"old.py": commented, "other.py": sums.wrong}))
    last_year = sums.out.rename(tmp_path / "last year")
    export = sums.export("new", {"ann.py": commented, "bob.py": sums.right, "cy.py": sums.right})
    assert "has no graded work" in sums.refusal(export, "--earlier", tmp_path / "old")
    sums.run(export, "--earlier", last_year)
    said = sums.run(export)
    assert "and with 2 from earlier years. Too short" in said and "the code of 3." in said
    same = "the same functions and written answers, word for word."
    assert {key: row["notes"] for key, row in sums.rows().items()} == {
        "ann": f"Compare with old in {last_year}: {same}",
        "bob": f"Compare with cy: {same}",
        "cy": f"Compare with bob: {same}",
    }
    report = (sums.out / "report.html").read_text("utf-8")
    assert report.count("<mark># My own idea &lt;b&gt;</mark>") == 2
    assert "last year" not in (sums.out / "feedback/ann.html").read_text("utf-8")

    last_year.rename(tmp_path / "moved")
    assert "is gone, so work is no longer compared" in sums.run(export)
    assert not sums.rows()["ann"]["notes"]


def test_alike_answers_are_set_side_by_side_unless_they_await_anonymous_marks(term, kit):
    work = written_term.WORK["ann"].replace("Less noise.", "My very own words, these.")
    kit.write(term.out.with_name("more"), written_term.blackboard({"di": work, "ed": work}, 2))
    term.regrade("more")
    report = (term.out / "report.html").read_text("utf-8")
    assert report.count("<mark>My very own words, these</mark>") == 2
    assert report.count('<span class="given">def discounted_returns(rewards, gamma):') == 2
    term.regrade("more", "--anonymous")
    assert "very own words" not in (term.out / "report.html").read_text("utf-8")


def test_a_pair_that_is_like_different_earlier_work_has_one_note_of_each_other(sums, tmp_path):
    long = sums.half + "".join(f"def f{n}(x):\n    return x + {n} * x - {n}.5\n" for n in range(40))
    sums.run(sums.export("old", {"old.py": long.replace("x", "y")}))
    last_year = sums.out.rename(tmp_path / "last year")
    sums.run(sums.export("new", {"ann.py": long, "bob.py": long}), "--earlier", last_year)
    notes = sums.rows()["ann"]["notes"]
    assert notes.count("with bob") == 1 and "code 100% alike" in notes.partition("with old")[2]


@pytest.mark.slow
def test_the_scripts_own_text_is_not_marked_as_shared(in_process, kit, tmp_path):
    (tmp_path / "hw.toml").write_text("[exercises]\ndiscounted_returns = 100")
    given = Master(load_assignment(str(tmp_path / "hw.toml")), Settings()).script()
    work = edited(given, "raise NotImplementedError", "return [7 * r for r in rewards]")
    kit.write(tmp_path / "export", {"ann.py": work, "bob.py": work})
    in_process("class", "hw.toml", "export", "--out", "out", "--jobs", 1, cwd=tmp_path)
    report = (tmp_path / "out/report.html").read_text("utf-8")
    assert "Conventions" in given and "Conventions" not in report
    assert report.count("<mark>    return [7 * r for r in rewards]") == 2
