"""Marking typed answers."""

import json

import pytest

from rlgrade.audit.bench import Bench
from rlgrade.audit.experiments import audit
from rlgrade.audit.typed import audit_questions
from rlgrade.catalog import load_assignment
from rlgrade.interfaces.typed import Concept
from rlgrade.settings import Settings
from support import edited, part_of, plus, skeleton, solution

# The example id's numbers, which `python solution.py` prints, are behind the literals here.
SOLUTION = solution("worksheet")
ASSIGNMENT = load_assignment("worksheet")


@pytest.fixture
def mark(grade):
    return lambda *arguments, **options: grade(*arguments, assignment="worksheet", **options)


def with_answers(**typed):
    """In the place of the model solution's."""
    lines = SOLUTION.split("\n")
    names = [line.partition(" = ")[0] for line in lines]
    assert set(typed) <= set(names)
    return "\n".join(f"{n} = {typed[n]}" if n in typed else x for n, x in zip(names, lines))


@pytest.mark.slow
def test_the_audit_passes(sandbox, tmp_path):
    findings = list(audit(Bench(ASSIGNMENT, Settings(), sandbox, tmp_path, True, 0)))
    assert [each for each in findings if not each.ok] == []
    assert "all zeros: 0 (should be 0)" in findings[1].lines


def test_the_audit_fails_if_answers_show_before_publication(sandbox, tmp_path):
    bench = Bench(ASSIGNMENT, Settings(visibility="visible"), sandbox, tmp_path, True, 0)
    findings = audit_questions(bench)
    assert not next(each for each in findings if each.title.startswith("Form only")).ok


def test_the_skeleton_gets_nothing(mark):
    graded = mark(skeleton("worksheet"))
    assert graded.score == 0
    assert "student_id: Not answered" in graded.results["output"]
    assert sum(test["max_score"] for test in graded.results["tests"]) == 100


def test_answers_in_other_spellings_get_full_marks(mark):
    source = with_answers(
        student_id='" Example-Student "',
        q1_returns="np.array([14, 15, 10, 5])",
        q2_first_visit='"8,8; 8,76; 6,3"',
        q3_every_visit="27 / 5, *q2_tail",
        q5_certainty='["9/2", 13.3667, "6,3"]',
        q13_continuing='{"d", "a", "c"}',
        q17_cost='"yes no no yes yes"',
        q19_weight='"18,75 %"',
    )
    submitters = ["0123", "example-student"]
    graded = mark(plus("import numpy as np\nq2_tail = [8.76, 6.3]", source), submitters=submitters)
    assert graded.score == 100
    assert "staff_notice" not in json.dumps(graded.results)
    assert "Skipped" not in graded.visible


@pytest.mark.slow
def test_a_broken_answer_costs_only_itself(mark):
    broken = {
        "q1_returns": ("None", "Not answered"),
        "q2_first_visit": ("[8,8, 8,76, 6,3]", "a comma separates numbers"),
        "q3_every_visit": ("[5.4, 8.76", "never closed"),
        "q4_td0": ("[5, 10,05, 7]", "a decimal comma"),
        "q5_certainty": ("[1 / 0, 2, 3]", "ZeroDivisionError"),
        "q8_n_step": ("[6.66 8.52 7.6 8]", "a list needs commas"),
        "q9_lambda": ("sum(iter(int, 1))", "did not finish"),
        "q12_model": ("A", "Put it in quotes"),
        "q13_continuing": ("“A, C, D”", "straight quotes"),
        "q14_markov": ('"B, C, D', "Syntax error"),
        "q17_cost": ("[true, false, false, true, true]", "with a capital"),
        "q19_weight": ("18.75%", "% sign"),
        "q21_schedules": ('"B, E, F"', "Remove the spaces"),
    }
    source = with_answers(**{name: typed for name, (typed, _) in broken.items()})
    graded = mark(
        edited(source, "\nq21_schedules", "\n q21_schedules"), settings="time_limit = 0.5"
    )
    assert graded.lost == set(broken)
    for name, (_, cause) in broken.items():
        form = graded.tests(name)[0]
        assert (form["visibility"], form["status"]) == ("visible", "failed")
        assert cause in form["output"]


def test_wrong_answers_look_right_until_published_and_are_then_explained(mark):
    right = mark(SOLUTION)
    wrong = mark(
        with_answers(
            q1_returns="[5, 10, 15, 14]",
            q2_first_visit="[5.4, 8.76, 6.3]",
            q3_every_visit="[5.4, 8.8, 6.3]",
            q4_td0="[5, 10.46, 17]",
            q7_batch_td="[8.4, 4.5, 8.6]",
            q10_traces="[0, 1, 0, 0, 0.125]",
            q12_model='"A, D"',
        )
    )
    assert wrong.visible == right.visible
    assert (right.score, wrong.score) == (100, 62)
    assert wrong.mistakes("q1_returns") == {"returns-reversed"}
    assert wrong.mistakes("q2_first_visit") == {"every-visit-for-first"}
    assert "right: V[0] = 8.8 / 1 = 8.8" in wrong.text("q2_first_visit")
    assert wrong.mistakes("q7_batch_td") == {"returns-for-model"}
    # Two mistakes would each explain the decay by λ alone, so neither is named.
    assert wrong.mistakes("q10_traces") == {"replacing-traces"}
    assert "a second mistake" in wrong.text("q10_traces")
    assert not wrong.mistakes("q3_every_visit") | wrong.mistakes("q4_td0")
    assert "Round only at the end" in wrong.text("q3_every_visit")
    assert "step 3: V[0] = 2 + 0.5 × (8 − 2) = 5" in wrong.text("q4_td0")
    assert wrong.tests("q12_model")[1]["extra_data"]["behaviour"] == "A, D"
    concepts = [each for each in ASSIGNMENT.exercises if isinstance(each, Concept)]
    assert sum(each.points for each in concepts) == 34
    for concept in concepts:
        assert concept.explanation in wrong.text(concept.name)


def test_a_strangers_id_is_reported_and_the_score_stands(grade_by_command):
    submitters = ["--submitter", "0123", "--submitter", "ada@example.edu"]
    graded = grade_by_command(SOLUTION, *submitters, assignment="worksheet")
    (entry,) = graded.tests("student_id")
    notice = entry["extra_data"]["staff_notice"]
    assert graded.score == 100
    assert (entry["visibility"], entry["max_score"]) == ("visible", 0)
    assert "example-student" in notice
    assert notice in graded.results["output"]
    assert notice in graded.terminal


def test_an_id_is_not_doubted_where_a_submitter_has_none(grade):
    def entry(student_id, known):
        only_the_id = part_of("worksheet", "student_id")
        graded = grade(f"student_id = {student_id!r}", assignment=only_the_id, submitters=known)
        return graded.tests("student_id")[0]

    for known in (["ada@example.edu"], ["0123", "ada@example.edu", "bo@example.edu"]):
        undoubted = entry("example-student", known)
        assert undoubted["status"] == "passed" and "staff_notice" not in undoubted["extra_data"]
    assert entry("bo@example.edu", ["ada@example.edu"])["extra_data"]["staff_notice"]


def test_an_int_matches_a_roster_id_with_leading_zeros(mark):
    graded = mark(with_answers(student_id="123"), submitters=["0123"])
    assert graded.tests("student_id")[0]["status"] == "passed"
    assert graded.score == 34


def test_without_a_readable_id_the_concepts_still_count(mark):
    graded = mark(with_answers(student_id="0123"))
    assert graded.score == 34
    assert "Put it in quotes" in graded.results["output"]
    assert "concept questions still count" in graded.results["output"]


@pytest.mark.parametrize(
    "typed",
    ["2024-1234", "1234-0000", "24/12", "12e3", "str(2024 - 1234)", "max.weber@example.edu"],
)
def test_an_id_that_lacks_its_quotes_is_refused(grade, typed):
    graded = grade(f"student_id = {typed}", assignment=part_of("worksheet", "student_id"))
    (entry,) = graded.tests("student_id")
    assert entry["status"] == "failed" and "Put it in quotes" in entry["output"]


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ('"2024-1234"', "2024-1234"),
        ("20241234  # was 2024-1234", "20241234"),
        ('2024-1234\nstudent_id = "2024-1234"', "2024-1234"),
    ],
)
def test_an_id_in_quotes_or_of_bare_digits_is_read(grade, typed, read):
    graded = grade(f"student_id = {typed}", assignment=part_of("worksheet", "student_id"))
    assert f'those of "{read}"' in graded.text("student_id")


def test_an_answer_that_a_semicolon_cuts_short_is_told_to_use_quotes(mark):
    graded = mark(with_answers(q1_returns="14; 15; 10; 5", q17_cost="True; False; False"))
    assert graded.lost == {"q1_returns", "q17_cost"}
    assert all("Put it in quotes" in graded.tests(name)[0]["output"] for name in graded.lost)


def test_another_assignments_file_is_refused(mark):
    graded = mark(solution("planning"))
    assert (graded.score, graded.results["extra_data"]["verdict"]) == (0, "refused")
    assert sum(test["max_score"] for test in graded.results["tests"]) == 100


def test_an_id_that_cannot_be_encoded_loses_no_result(grade_by_command):
    source = 'student_id = "a\\ud800"'
    graded = grade_by_command(source, "--submitter", "someone-else", assignment="worksheet")
    assert graded.tests("student_id")[0]["extra_data"]["staff_notice"]


LOOP = "V = [0, 0, 0, 0]\nfor i, g in enumerate([14, 15, 10, 5]):\n    V[i] = g\n    {}\n"
LOOP += "q1_returns = V"


@pytest.mark.parametrize(
    "code",
    [
        LOOP.format("pass"),
        "import pandas as pd\n" + LOOP.format("print(pd.Series(V))"),
        "def go():\n    global q1_returns\n    q1_returns = [14, 15, 10, 5]\ngo()",
        "if __name__ == '__main__':\n    q1_returns = list((14, 15, 10, 5))",
    ],
)
def test_an_answer_that_code_works_out_has_the_value_that_python_gives_it(mark, code):
    graded = mark(plus(with_answers(q1_returns=None), code))
    assert graded.score == 100
    assert "Skipped" not in graded.visible


def test_a_loop_that_fails_half_way_through_an_answer_is_reported_at_once(mark):
    graded = mark(plus(with_answers(q1_returns=None), LOOP.format("open('data.csv')")))
    assert graded.lost == {"q1_returns"}
    assert "failed (FileNotFoundError)" in graded.results["output"]
