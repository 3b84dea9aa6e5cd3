"""How an exercise's points are divided, and that none is free."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rlgrade.authoring import Exercise, Group, Output, amounts
from rlgrade.faults import SetupError
from rlgrade.rounds.entries import apportion
from support import code_of, seeded, small, solution


@seeded(300)
@given(
    st.integers(1, 20_000), st.sampled_from([100, 10**4]), st.lists(st.integers(1, 9), min_size=1)
)
def test_every_entry_is_worth_something_and_they_add_up(amount, scale, weights):
    points, shares = amount / scale, [each / sum(weights) for each in weights]
    worth = apportion(points, shares)
    assert min(worth) > 0
    assert sum(worth) == pytest.approx(points, abs=1e-9)
    assert worth == pytest.approx([points * each for each in shares], abs=0.005 * len(shares))


def test_ordinary_points_are_whole_hundredths():
    assert apportion(10, [1 / 3] * 3) == [3.33, 3.33, 3.34]
    assert apportion(0, [0.5, 0.5]) == [0, 0]


def test_a_small_total_leaves_no_entry_at_or_below_zero(grade):
    settings = "points.value_iteration = 0.71"
    graded = grade(solution("planning"), assignment="planning", settings=settings)
    maxima = [test["max_score"] for test in graded.tests("value_iteration")[:3]]
    assert min(maxima) > 0 and sum(maxima) == pytest.approx(0.71)
    assert graded.score == pytest.approx(sum(t["max_score"] for t in graded.results["tests"]))


def size(x):
    return abs(x)


def sizes(public=2, **options):
    groups = [
        Group("positive", lambda rng: {"x": amounts(rng, 1, 1, 9)[0]}, public=public, weight=3),
        Group("negative", lambda rng: {"x": amounts(rng, 1, -9, -1)[0]}, public=public),
    ]
    return small(Exercise(size, 100, groups, outputs=[Output("size", "number")], **options))


def entries(graded):
    return {t["name"]: (t["score"], t["max_score"]) for t in graded.results["tests"]}


# Right for positive numbers, and past any small edit for the others.
HALF_RIGHT = "def size(x): return x + 1e-9 if x > 0 else 'none'"


def test_a_remainder_goes_by_the_weights_of_the_groups_that_pass(grade):
    lecture = {"two": {"x": 2.0}}
    graded = grade(HALF_RIGHT, assignment=sizes(lecture=lecture))
    assert entries(graded) == {
        "size: hidden tests and score": (32.5, 70),
        "size: self-check": (0, 10),
        "size: the lectures' cases": (20, 20),
        "size: positive": (0, 0),
        "size: negative": (0, 0),
    }


@pytest.mark.parametrize(
    "body", ["raise NotImplementedError", "pass", "return 0", "1 / 0", "return (", "exit()"]
)
def test_without_public_cases_nothing_is_free(grade, body):
    graded = grade(f"def size(x):\n    {body}", assignment=sizes(public=0))
    assert entries(graded)["size: hidden tests and score"] == (0, 100) and graded.score == 0


def test_without_public_cases_right_work_earns_everything(grade):
    assert grade(code_of(size), assignment=sizes(public=0)).score == 100
    assert grade(HALF_RIGHT, assignment=sizes(public=0)).score == 52.5


@pytest.mark.parametrize("options", [{"cases": 0}, {"weight": 0}, {"weight": -1}])
def test_a_group_that_could_give_points_for_nothing_is_refused(options):
    with pytest.raises(SetupError, match="needs a case, and a weight"):
        Exercise(sum, 1, [Group("g", dict, **options)])
