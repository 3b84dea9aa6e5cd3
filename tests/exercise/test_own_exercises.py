"""Exercises unlike the built-in ones are graded rightly, or refused with the reason."""

import signal

import numpy as np
import pytest

from rlgrade.authoring import (
    Convergence,
    Either,
    Exercise,
    Group,
    Mistake,
    Output,
    Rng,
    Trace,
    amounts,
    episodes,
    part,
)
from rlgrade_kit.env import Outcome, TabularEnv
from support import code_of, edited, small

NUMBER = [Output("x", "number")]


def only(reference, draw, *mistakes, cases=2, repeats=1, **options):
    groups = [Group("g", draw, cases=cases, public=1, repeats=repeats)]
    return small(Exercise(reference, 100, groups, **options), mistakes=mistakes)


def with_rng(rng):
    return {"rng": Rng()}


def digits(rng):
    return 100 * rng.integers(5) + 10 * rng.integers(8) + rng.integers(8)


def test_a_function_may_have_hundreds_of_outcomes(grade):
    assignment = only(digits, with_rng, cases=1, outputs=NUMBER)
    assert grade(code_of(digits), assignment=assignment).score == 100
    assert grade(edited(code_of(digits), "(5)", "(6)"), assignment=assignment).score == 60


def die(rng):
    face = rng.integers(3)
    return Either([face, face + 1])


@pytest.mark.parametrize(("drawn", "score"), [("3", 100), ("1, 4", 100), ("4", 60), ("1, 3", 60)])
def test_a_function_that_draws_may_follow_either_convention_but_no_mixture(grade, drawn, score):
    source = f"def die(rng): return rng.integers({drawn})"
    assert grade(source, assignment=only(die, with_rng, outputs=NUMBER)).score == score


def fitted(episodes, features, weights):
    return sum(features[step.state] * weights * step.reward for each in episodes for step in each)


@pytest.mark.parametrize("width", [2, 3, 6], ids=["fewer", "as many", "more"])
def test_weights_need_not_be_by_state(grade, width):
    draw = episodes(
        visited=(3, 3),
        features=lambda rng: np.reshape(amounts(rng, 3 * width), (3, width)),
        weights=lambda rng: np.array(amounts(rng, width)),
    )
    assignment = only(fitted, draw)
    assert grade(code_of(fitted), assignment=assignment).score == 100
    wrong = grade(edited(code_of(fitted), " * weights", ""), assignment=assignment)
    assert wrong.score == 0 and "print(fitted([[Step(" in wrong.visible


def softmax(q):
    return np.exp(q) / np.exp(q).sum()


def test_q_may_be_one_row(grade):
    assignment = only(softmax, lambda rng: {"q": np.array(amounts(rng, 3))})
    assert grade(code_of(softmax), assignment=assignment).score == 100
    wrong = grade("def softmax(q): return q / q.sum()", assignment=assignment)
    assert wrong.score == 0 and "print(softmax(np.array([" in wrong.visible


def greedy_value(q, state):
    return max(value for (s, _), value in q.items() if s == state)


def test_an_argument_may_be_a_dict(grade):
    def draw(rng):
        pairs = [(state, action) for state in "AB" for action in range(2)]
        return {"q": dict(zip(pairs, sorted(amounts(rng, 4)))), "state": "A"}

    assignment = only(greedy_value, draw, outputs=NUMBER)
    assert grade(code_of(greedy_value), assignment=assignment).score == 100
    wrong = grade("def greedy_value(q, state): return max(q.values())", assignment=assignment)
    assert wrong.score == 0 and "('A', 0)" in wrong.visible


@part
def started(env):
    env.reset()
    return env


def first_reward(env):
    return started(env).step(0)[1]


def bandit(rng):
    return {"env": TabularEnv([[[Outcome(1.0, 0, amounts(rng, 1)[0], True)]]], [1.0])}


def test_a_mistakes_model_may_raise(grade):
    unstarted = Mistake("unstarted", "does not reset.", {started: lambda right, env: env})
    assignment = only(first_reward, bandit, unstarted, outputs=NUMBER)
    for body, shown in [("env.step(0)[1]", "call env.reset() before"), ("9", "yours    x = 9")]:
        graded = grade(f"def first_reward(env): return {body}", assignment=assignment)
        assert (graded.score, graded.mistakes("first_reward")) == (0, set())
        assert shown in graded.visible
        assert not graded.results["extra_data"]["warnings"]


def shorten_bounds(monkeypatch, most):
    """Make whatever bound the judge sets at most so many seconds of CPU time."""
    start = signal.setitimer

    def shortened(timer, seconds, *interval):
        return start(timer, min(seconds, most), *interval)

    monkeypatch.setattr(signal, "setitimer", shortened)


@pytest.fixture
def short_bounds(monkeypatch):
    shorten_bounds(monkeypatch, 0.2)


@part
def doubled(x):
    return 2 * x


def twice(x):
    return doubled(x)


def some_x(rng):
    return {"x": amounts(rng, 1)[0]}


def endless(*_):
    while True:
        pass


def spin(x):
    endless()


def flips(rng):
    count = 0
    while not rng.integers(2):
        count += 1
    return count


def walk(env):
    env.reset()
    while not env.step(0)[2]:
        pass


def loop(*endings):
    outcomes = [Outcome(1 / len(endings), 0, 1.0, each) for each in endings]
    return lambda rng: {"env": TabularEnv([[outcomes]], [1.0])}


NEVER_ENDING = {
    "a reference": (only(spin, some_x), "reference has not ended"),
    "a draw": (only(twice, endless), "reference has not ended"),
    "a draw for convergence": (small(Exercise(twice, 1, [Convergence(endless)])), "has not ended"),
    "a run of flips": (only(flips, with_rng, outputs=NUMBER), "every way must end"),
    "an episode that may go on": (only(walk, loop(False, True)), "time_limit"),
    "an episode that must go on": (only(walk, loop(False)), "has not ended"),
    "a trace's reference": (small(Trace("t", 1, 1, lambda _: {}, endless)), "does not end"),
    "a trace's draw": (small(Trace("t", 1, 1, endless, list)), "does not end"),
}


@pytest.mark.parametrize("kind", NEVER_ENDING)
def test_what_never_ends_is_a_fault_that_says_so(short_bounds, grader_for, tmp_path, kind):
    assignment, reason = NEVER_ENDING[kind]
    work = tmp_path / "work.py"
    work.write_text("student_id = t = 1\nspin = twice = flips = walk = abs")
    results = grader_for(assignment).grade(work)
    assert results.verdict == "fault"
    assert (
        reason in results.extra_data["reason"] and "Traceback" not in results.extra_data["reason"]
    )


TRIPLED = Mistake("tripled", "triples.", {doubled: lambda right, x: 3 * x})
TRIPLES = "def twice(x): return 3 * x"


def test_a_mistakes_model_that_never_ends_leaves_the_others_named(short_bounds, grade):
    stuck = Mistake("stuck", "never ends.", {doubled: endless})
    graded = grade(TRIPLES, assignment=only(twice, some_x, stuck, TRIPLED, outputs=NUMBER))
    assert (graded.score, graded.mistakes("twice")) == (60, {"tripled"})


def test_a_model_that_never_ends_costs_no_grade(short_bounds, grade):
    graded = grade(TRIPLES, assignment=only(twice, some_x, TRIPLED, outputs=NUMBER, model=spin))
    assert graded.score == 60 and not graded.mistakes("twice")
    assert "print(twice(" in graded.visible


def until_shrunk(gamma):
    while gamma == 1:
        pass
    return gamma


def test_a_shrunk_case_on_which_the_reference_never_ends_is_passed_over(monkeypatch, grade):
    shorten_bounds(monkeypatch, 0.05)  # a dozen shrunk cases each run to the bound
    assignment = only(until_shrunk, episodes(), outputs=NUMBER)
    graded = grade("def until_shrunk(gamma): return 7", assignment=assignment)
    assert "print(until_shrunk(0.5))" in graded.visible


def broken(*_, **__):
    raise ZeroDivisionError("in the wording")


@pytest.mark.parametrize("public", [1, 0])
@pytest.mark.parametrize(
    "where",
    ["rlgrade.diagnosis.adviser.example_of", "rlgrade_core.feedback.explain.headline"],
)
def test_a_failure_in_wording_feedback_costs_no_grade(grade, monkeypatch, where, public):
    groups = [Group(str(x), lambda rng, x=x: {"x": x}, public=public) for x in (0.0, 1.5)]
    assignment = small(Exercise(twice, 100, groups, outputs=NUMBER))
    score = grade(TRIPLES, assignment=assignment).score
    monkeypatch.setattr(where, broken)
    graded = grade(TRIPLES, assignment=assignment)
    assert 0 < graded.score == score < 100
    assert "twice is not right yet" in graded.text("twice")
    assert "in the wording" in graded.results["extra_data"]["warnings"][-1]
    assert "in the wording" not in graded.visible


def test_nor_does_one_in_wording_a_lectures_case(grade, monkeypatch):
    assignment = only(twice, some_x, outputs=NUMBER, lecture={"one": {"x": 1.0}})
    monkeypatch.setattr("rlgrade.rounds.settling.mismatch", broken)
    graded = grade("def twice(x): return 5 if x == 1 else 2 * x", assignment=assignment)
    assert graded.score == 60 and "one: wrong" in graded.visible


@pytest.mark.parametrize("model", [broken, endless])
def test_nor_does_one_in_a_traces_working(short_bounds, grade, model):
    traces = [Trace(name, 50, 1, lambda _: {"x": 2}, lambda x: [x], model) for name in "ab"]
    graded = grade("student_id = 1\na = 2\nb = 3", assignment=small(*traces))
    assert graded.score == 50 and "Expected: 2" in graded.text("b")
