"""How the entries that lost points are arranged, for the terminal and for the pages."""

import click

from rlgrade.judge import results
from rlgrade.judge.losses import losses_in
from rlgrade.terminal import report

NOTE = "Marked with a right g in place of yours."


def entry(title, score, worth, text, status="failed", visibility="after_published"):
    data = {"mistakes": []}
    return results.TestResult(f"f: {title}", score, worth, status, text, visibility, ["f"], data)


def terminal(tests):
    score = sum(test.score for test in tests)
    return click.unstyle(report(results.Results(score, "Graded.", tests, {"verdict": "graded"})))


def test_the_account_stands_first_and_groups_without_points_are_one_list():
    tests = [
        entry("hidden tests and score", 4, 7, f"f keeps 60%.\n{NOTE}"),
        entry("self-check", 2, 3, "f is wrong.", visibility="visible"),
        entry("short", 0, 0, f"Wrong on 1 of 2 cases.\n{NOTE}"),
        entry("tiny", 0, 0, "Right.", "passed"),
        entry("long", 0, 0, f"Wrong on 2 of 2 cases.\n{NOTE}"),
    ]
    account, check, groups = losses_in(tests, "f")
    assert (account.entries, check.entries) == (
        [("hidden tests and score", 3)],
        [("self-check", 1)],
    )
    assert groups.text == "short: Wrong on 1 of 2 cases.\nlong: Wrong on 2 of 2 cases."
    assert "score (-3) [hidden]:" in terminal(tests) and "check (-1): f is" in terminal(tests)


def test_one_text_is_shown_once():
    tests = [entry(title, 0, worth, "It raises.") for title, worth in zip("abc", (7, 3, 0))]
    assert [each.entries for each in losses_in(tests, "f")] == [[("a", 7), ("b", 3)]]
    assert terminal(tests).count("It raises.") == 1


def test_an_earlier_releases_groups_and_credit_keep_their_points():
    tests = [entry("short", 0, 4, "Wrong."), entry("credit", 2.5, 0, "A slip.")]
    assert [each.entries for each in losses_in(tests, "f")] == [[("short", 4)], [("credit", -2.5)]]


def test_a_typed_answers_form_stands_before_its_points():
    tests = [entry("form", 0, 0, "It is no number."), entry("answer", 0, 2, "It is 4.")]
    assert [each.text for each in losses_in(tests, "f")] == ["It is no number.", "It is 4."]


def test_an_exercise_that_is_worth_nothing_keeps_its_feedback():
    (loss,) = losses_in([entry("self-check", 0, 0, "f is wrong.")], "f")
    assert loss.text == "f is wrong."
