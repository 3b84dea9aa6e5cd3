import pytest

from rlgrade.faults import SetupError
from support import SUMS, edited, plus, sample, solution

RETURNS = """
def discounted_returns(rewards, gamma):
    found, g = [], 0.0
    for reward in reversed(rewards):
        g = reward + gamma * g
        found.append(g)
    return found[::-1]
"""
NOT_TURNED = edited(RETURNS, "found[::-1]", "found")
UNDISCOUNTED = edited(RETURNS, "gamma * g", "g")


def share(graded, function):
    return round(graded.points(function) / sum(t["max_score"] for t in graded.tests(function)), 3)


def test_a_slip_costs_a_fifth_on_every_seed_though_it_fails_every_test(grade):
    first, other = (grade(NOT_TURNED, seed=seed) for seed in (None, 1))
    assert share(first, "discounted_returns") == share(other, "discounted_returns") == 0.8
    assert "−20%: discounted_returns builds the returns backwards" in first.text(
        "discounted_returns"
    )
    assert first.score == pytest.approx(sum(test["score"] for test in first.results["tests"]))
    assert sum(test["max_score"] for test in first.results["tests"]) == pytest.approx(100)


def test_what_is_visible_does_not_tell_whether_the_hidden_cases_confirm_a_name(grade):
    """Both are alike on the public cases, of which the longest has 271 steps."""
    confirmed, refuted = (
        grade(edited(UNDISCOUNTED, "    found, g", f"    rewards = rewards[:{most}]\n    found, g"))
        for most in (999, 271)
    )
    assert share(confirmed, "discounted_returns") == 0.6
    assert share(refuted, "discounted_returns") < 0.3
    assert confirmed.visible == refuted.visible
    assert "%" not in confirmed.visible


def test_costs_add_up(grade):
    graded = grade(edited(NOT_TURNED, "gamma * g", "0.9 * g"))
    assert graded.mistakes("discounted_returns") == {"returns-reversed", "gamma-hard-coded"}
    assert share(graded, "discounted_returns") == 0.6


def test_a_course_sets_costs_by_severity_and_an_id_wins(grade):
    costs = "[costs]\nslip = 10\nidea = 50\ngamma-ignored = 25"
    assert share(grade(NOT_TURNED, settings=costs), "discounted_returns") == 0.9
    assert share(grade(UNDISCOUNTED, settings=costs), "discounted_returns") == 0.75


def test_costs_are_part_of_the_digest(grade):
    usual, chosen = (
        grade("def doubled(x): return x", assignment=SUMS, settings=text).results["extra_data"]
        for text in ("", "[costs]\nslip = 10")
    )
    assert usual["graded_with"]["settings"] != chosen["graded_with"]["settings"]


@pytest.mark.parametrize(
    ("line", "message"),
    [("gama-ignored = 5", "Did you mean gamma-ignored"), ("slip = 0", "above 0")],
)
def test_a_cost_that_makes_no_sense_is_refused(grader_for, line, message):
    with pytest.raises(SetupError, match=message):
        grader_for("prediction", f"[costs]\n{line}")


def test_a_cost_holds_even_if_few_cases_show_it_but_visible_points_are_kept(grade):
    source = sample("td0_alpha_or")
    assert share(grade(source), "td0") == 0.8
    assert share(grade(source, settings="[costs]\nslip = 100"), "td0") == 0.2


def test_an_unnamed_bug_that_one_edit_repairs_costs_as_an_idea(grade):
    graded = grade(edited(RETURNS, "reward + gamma", "reward - gamma"))
    assert not graded.mistakes("discounted_returns")
    assert share(graded, "discounted_returns") == 0.6
    assert "−40%: discounted_returns has one bug, at line 5" in graded.text("discounted_returns")


def test_an_edit_that_repairs_only_the_public_cases_earns_nothing(grade):
    source = edited(RETURNS, "reward + gamma", "reward - gamma")
    graded = grade(edited(source, "reversed(rewards)", "rewards[270::-1]"))
    assert "makes every public case pass" in graded.visible
    assert "%" not in graded.text("discounted_returns")


def test_only_calling_another_exercise_is_named_but_gets_no_credit(grade):
    caller = """
    def every_visit_mc(episodes, n_states, gamma):
        return list(first_visit_mc(episodes, n_states, gamma))
    """
    graded = grade(plus(solution(), caller))
    assert graded.mistakes("every_visit_mc") == {"first-visit-for-every"}
    assert share(graded, "every_visit_mc") == 0.3
    cheap = grade(plus(solution(), caller), settings="[costs]\nmethod = 5")
    assert "%" not in cheap.text("every_visit_mc")
    assert share(cheap, "every_visit_mc") < 0.95


def test_zeros_earn_nothing_though_one_edit_would_repair_them(grade):
    assert grade(edited(RETURNS, "found.append(g)", "found.append(0 * g)")).score == 0


def test_nan_for_unvisited_states_fails_no_group_about_something_else(grade):
    graded = grade(edited(solution(), "totals / np.maximum(counts, 1)", "totals / counts", 1))
    failed = {t["name"] for t in graded.tests("first_visit_mc") if t["status"] == "failed"}
    assert "first_visit_mc: unvisited states" in failed
    assert not failed & {"first_visit_mc: revisits", "first_visit_mc: several episodes"}
