import pytest

from rlgrade.faults import SetupError
from support import SUMS, edited, part_of, plus, sample, solution, suite_of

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


TD0 = """
import numpy as np

def td0(episodes, v0, gamma, alpha):
    v, visits = np.array(v0, dtype=float), np.zeros(len(v0))
    for episode in episodes:
        for here, _, reward, there in episode:
            visits[here] += 1
            rate = 1 / visits[here] if alpha is None else alpha
            if there is None:
                v[here] += rate * (reward - v[here])
            else:
                v[here] += rate * (reward + gamma * v[there] - v[here])
    return v
"""
# Each is a change of TD0, with what it keeps alone.
BUGS = {
    "zero is the end": ("there is None", "not there", 0.8),
    "rounded": ("return v", "return v.round(3)", 0.8),
    "capped": ("1 / visits[here]", "1 / min(visits[here], 200)", 0.8),
    "no gamma": ("gamma * v[there]", "v[there]", 0.6),
    "wrong sign": ("(reward + ", "(reward - ", 0.6),
}


@pytest.fixture
def td0(grade):
    def graded(*changes, **options):
        source = TD0
        for old, new, *_ in changes:
            source = edited(source, old, new)
        return grade(source, assignment=part_of("prediction", "td0"), **options)

    return graded


def test_a_slip_costs_a_fifth_on_every_seed_though_it_fails_every_test(grade):
    first, other = (grade(NOT_TURNED, seed=seed) for seed in (None, 1))
    assert first.share("discounted_returns") == other.share("discounted_returns") == 0.8
    assert "−20%: it builds the returns backwards" in first.tests("discounted_returns")[0]["output"]
    assert all(0 <= test["score"] <= test["max_score"] for test in first.results["tests"])
    assert first.score == pytest.approx(sum(test["score"] for test in first.results["tests"]))
    assert sum(test["max_score"] for test in first.results["tests"]) == pytest.approx(100)


@pytest.mark.parametrize("name", BUGS)
def test_one_bug_keeps_what_its_cost_leaves(td0, name):
    assert td0(BUGS[name]).share("td0") == BUGS[name][2]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("zero is the end", "rounded"),
        ("zero is the end", "no gamma"),
        ("zero is the end", "wrong sign"),
        ("rounded", "wrong sign"),
        ("capped", "no gamma"),
    ],
)
def test_two_bugs_of_any_kinds_keep_the_product(td0, one, other):
    assert td0(BUGS[one], BUGS[other]).share("td0") == pytest.approx(BUGS[one][2] * BUGS[other][2])


def test_a_bug_spelt_in_two_branches_costs_what_it_does_on_one_line(td0):
    graded = td0(
        ("rate * (reward - v[here])", "rate * reward - v[here]"),
        (
            "rate * (reward + gamma * v[there] - v[here])",
            "(reward + gamma * v[there]) * rate - v[here]",
        ),
    )
    assert graded.share("td0") == 0.6
    assert "a bracket in the wrong place" in graded.visible
    assert "v_next" not in str(graded.results)


@pytest.mark.parametrize(
    ("change", "ids"),
    [
        (("    return v\n", ""), set()),
        (("visits[here]", "visit[here]"), {"undefined-name"}),
        (("np.zeros", "np.zero"), set()),
        (("here, _, reward", "here, reward"), set()),
    ],
)
def test_a_missing_return_or_a_typo_is_a_slip(td0, change, ids):
    graded = td0(change)
    assert (graded.share("td0"), graded.mistakes("td0")) == (0.8, ids)


UNEXPLAINED = ("gamma * v[there]", "gamma * np.sin(v[there])**3 + v[there] / 7")


@pytest.mark.slow
def test_a_remainder_keeps_30_to_60_per_cent_and_a_real_attempt_at_least_30(td0):
    assert 0.3 < td0(UNEXPLAINED).share("td0") < 0.6
    assert td0(BUGS["no gamma"], settings="[costs]\nidea = 90").share("td0") == 0.3
    assert td0(BUGS["no gamma"], settings="[costs]\nidea = 90\nmost = 100").share("td0") == 0.1


@pytest.mark.parametrize(
    "result",
    [
        "v0",
        "v0 * 0",
        "np.ones(len(v0))",
        "np.full(len(v0), np.nan)",
        "np.random.random(len(v0))",
        "not_written_yet",
    ],
)
def test_work_that_is_no_real_attempt_earns_nothing(grade, result):
    source = f"import numpy as np\ndef td0(episodes, v0, gamma, alpha):\n    return {result}"
    assert grade(source, assignment=part_of("prediction", "td0")).score == 0


@pytest.mark.slow
def test_a_table_of_a_mistakes_public_results_earns_nothing(grade):
    exec(NOT_TURNED, namespace := {})
    cases = suite_of("prediction", "discounted_returns").public_cases
    table = {
        repr([list(map(float, rewards)), gamma]): namespace["discounted_returns"](rewards, gamma)
        for rewards, gamma in (case.inputs.values() for case in cases)
    }
    source = f"""def discounted_returns(rewards, gamma):
    return {table!r}[repr([list(map(float, rewards)), gamma])]"""
    graded = grade(source.replace("np.float64", "float"))
    assert graded.mistakes("discounted_returns") == {"returns-reversed"} and graded.score == 0


def test_what_is_visible_does_not_tell_whether_the_hidden_cases_confirm_a_name(grade):
    """Both are alike on the public cases, of which the longest has 271 steps."""
    confirmed, limited = (
        grade(edited(UNDISCOUNTED, "    found, g", f"    rewards = rewards[:{most}]\n    found, g"))
        for most in (999, 271)
    )
    assert confirmed.share("discounted_returns") == 0.6
    assert limited.share("discounted_returns") == 0.48
    assert confirmed.visible == limited.visible


def test_one_edit_that_mends_what_two_names_describe_is_one_bug(grade):
    source = """
    def first_visit_mc(episodes, n_states, gamma):
        returns = [[] for _ in range(n_states)]
        for episode in episodes:
            g, first = 0.0, {}
            for step in episode:
                g = step.reward + gamma * g
                first[step.state] = g
            for state, g in first.items():
                returns[state].append(g)
        return [sum(each) / max(len(each), 1) for each in returns]
    """
    graded = grade(plus("", source), assignment=part_of("prediction", "first_visit_mc"))
    assert len(graded.mistakes("first_visit_mc")) == 2 and graded.share("first_visit_mc") == 0.6


def test_a_cost_of_0_waives_a_mistake_and_no_other(td0):
    waived = "[costs]\nstate-zero-as-terminal = 0"
    assert td0(BUGS["zero is the end"], settings=waived).share("td0") == 1
    assert td0(BUGS["zero is the end"], BUGS["rounded"], settings=waived).share("td0") == 0.8


def test_a_course_sets_costs_by_severity_and_an_id_wins(grade):
    costs = "[costs]\nslip = 10\nidea = 50\ngamma-ignored = 25"
    assert grade(NOT_TURNED, settings=costs).share("discounted_returns") == 0.9
    assert grade(UNDISCOUNTED, settings=costs).share("discounted_returns") == 0.75


def test_costs_are_part_of_the_digest(grade):
    usual, chosen = (
        grade("def doubled(x): return x", assignment=SUMS, settings=text).results["extra_data"]
        for text in ("", "[costs]\nslip = 10")
    )
    assert usual["graded_with"]["settings"] != chosen["graded_with"]["settings"]


@pytest.mark.parametrize(
    ("line", "message"),
    [("gama-ignored = 5", "Did you mean gamma-ignored"), ("slip = -1", "from 0 to 100")],
)
def test_a_cost_that_makes_no_sense_is_refused(grader_for, line, message):
    with pytest.raises(SetupError, match=message):
        grader_for("prediction", f"[costs]\n{line}")


def test_visible_points_that_were_earned_are_kept(grade):
    source = sample("td0_alpha_or")
    assert grade(source).share("td0") == 0.8
    assert grade(source, settings="[costs]\nslip = 100\nmost = 100").share("td0") == 0.2


def test_an_unnamed_bug_that_one_edit_repairs_costs_as_an_idea(grade):
    graded = grade(edited(RETURNS, "reward + gamma", "reward - gamma"))
    assert not graded.mistakes("discounted_returns")
    assert graded.share("discounted_returns") == 0.6
    assert "−40%: it has a bug at line 5" in graded.text("discounted_returns")


def test_only_calling_another_exercise_costs_what_writing_it_out_does(grade):
    caller = """
    def every_visit_mc(episodes, n_states, gamma):
        return list(first_visit_mc(episodes, n_states, gamma))
    """
    graded = grade(plus(solution(), caller))
    assert graded.mistakes("every_visit_mc") == {"first-visit-for-every"}
    assert graded.share("every_visit_mc") == 0.3


def test_zeros_are_a_real_attempt_if_one_edit_makes_the_code_right(grade):
    source = edited(RETURNS, "found.append(g)", "found.append(0 * g)")
    assert grade(source).share("discounted_returns") == 0.6


def test_nan_for_unvisited_states_fails_no_group_about_something_else(grade):
    graded = grade(edited(solution(), "totals / np.maximum(counts, 1)", "totals / counts", 1))
    failed = {t["name"] for t in graded.tests("first_visit_mc") if t["status"] == "failed"}
    assert "first_visit_mc: unvisited states" in failed
    assert not failed & {"first_visit_mc: revisits", "first_visit_mc: several episodes"}
