"""Follow-through on small exercises, and what a stand-in answers."""

import numpy as np
import pytest

from rlgrade.authoring import Exercise, Group, Output, amounts, episodes
from rlgrade.exercise.suite import Suite
from rlgrade.rounds.follow_through import stand_in_for
from rlgrade_core.values.plain import plain
from support import code_of, plus, small


def values(features, w):
    return features @ w


def errors(features, w, targets):
    return targets - values(features, w)


def loss(features, w, targets):
    return sum(errors(features, w, targets) ** 2)


def linear(rng):
    features, w, targets = (np.array(amounts(rng, n)) for n in (6, 2, 3))
    return {"features": features.reshape(3, 2), "w": w, "targets": targets}


def chain(public=2):
    groups = [Group("g", linear, public=public)]
    return small(
        Exercise(values, 20, groups),
        Exercise(errors, 30, groups, builds_on=["values"]),
        Exercise(loss, 50, groups, outputs=[Output("loss", "number")], builds_on=["errors"]),
    )


RIGHT = code_of(values, errors, loss)
BIASED = "def values(features, w): return features @ w + 1"


@pytest.mark.parametrize("public", [2, 0])
def test_undeclared_matrices_reach_a_stand_in_two_calls_down(grade, public):
    graded = grade(plus(RIGHT, BIASED), assignment=chain(public))
    assert (graded.lost, graded.score) == ({"values"}, 92)
    assert "Marked with a right values" in graded.text("loss")


def test_right_work_is_never_marked_with_a_stand_in(grade):
    graded = grade(RIGHT, assignment=chain())
    assert graded.score == 100 and "Marked with" not in str(graded.results)


def test_a_callers_own_mistake_still_costs(grade):
    flipped = "def errors(features, w, targets): return values(features, w) + targets"
    assert grade(plus(RIGHT, BIASED, flipped), assignment=chain()).lost == {"values", "errors"}


def test_a_helper_that_is_not_attempted_gets_no_stand_in(grade):
    zeros = "def values(features, w): return np.zeros(len(features))"
    assert grade(plus(RIGHT, zeros), assignment=chain()).score == 0


def best(scores):
    return max(scores.values())


def regret(scores, action):
    return best(scores) - scores[action]


@pytest.mark.parametrize("keys", [(0, 1), ("left", "right"), ((0, 0), (0, 1))])
def test_a_dict_reaches_a_stand_in(grade, keys):
    def draw(rng):
        return {"scores": dict(zip(keys, amounts(rng, 2))), "action": rng.choice(keys)}

    options = {"groups": [Group("g", draw)], "outputs": [Output("x", "number")]}
    assignment = small(
        Exercise(best, 50, **options), Exercise(regret, 50, builds_on=["best"], **options)
    )
    source = plus(code_of(regret), "def best(scores): return sum(scores.values())")
    assert grade(source, assignment=assignment).lost == {"best"}


def visited(episode, v):
    return [v[step.state] for step in episode]


@pytest.fixture(scope="module")
def answer():
    cases = Suite(Exercise(visited, 1, [Group("g", episodes())]), "").public_cases
    return lambda *given: stand_in_for(visited, cases, True).answer(list(map(plain, given)))


def test_a_stand_in_reads_tuples_for_steps_and_a_dict_that_leaves_out_states(answer):
    assert answer([(1, 0, 0.0, 3), (3, 0, 1.0, None)], {1: 0.5}) == ([[[0.5, 0]]], [1])


@pytest.mark.parametrize(
    "given",
    [
        ([(0, 0, 0.0, None)],),
        ("text", [1.0]),
        ([(0, 0, 0.0, None)], None),
        ([(10**6, 0, 0.0, None)], [1.0]),
        ([(0, 0, 0.0, None)], {10**6: 1.0}),
    ],
    ids=["too few", "no episode", "no table", "a far state", "a far key"],
)
def test_a_stand_in_declines_nonsense_and_huge_tables(answer, given):
    assert answer(*given) is None
