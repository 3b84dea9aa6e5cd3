"""Habits from other homework lose points: caps, schedules for ε, and rewards taken for ends."""

import copy
import functools

import numpy as np
import pytest

from rlgrade.audit.bench import calls_to, passes
from rlgrade.exercise.groups import Convergence
from rlgrade.exercise.suite import Suite
from rlgrade_kit import Step
from support import edited, exercises_of, sample, solution

SWEEPERS = {
    "batch_mc": "prediction",
    "batch_td": "prediction",
    "evaluate_policy": "planning",
    "value_iteration": "planning",
}
TD_LEARNERS = {
    "sarsa": "control",
    "q_learning": "control",
    "expected_sarsa": "control",
    "semi_gradient_sarsa": "approximation",
}
LEARNERS = {**TD_LEARNERS, "mc_control": "control"}
SPECIAL_REWARDS = [1, -1, 0, 10, 100, -100]
loaded = functools.cache(exercises_of)


@functools.cache
def solved(assignment, name, *changes):
    """The model solution, with each (old, new) change made in its text."""
    source = functools.reduce(lambda text, pair: edited(text, *pair), changes, solution(assignment))
    exec(source, namespace := {})
    return namespace[name]


@functools.cache
def suite(assignment, name, group, seed=0):
    """The cases of one group, which the model solution is seen to pass."""
    exercise = copy.copy(loaded(assignment)[name])
    exercise.groups, exercise.lecture = [each for each in exercise.groups if each.name == group], {}
    found = Suite(exercise, f"{assignment}/{seed}")
    assert passes(found.hidden[0], calls_to(solved(assignment, name), seed))
    return found


def fails_hidden(wrong, *where, seeds=range(3)):
    return not any(passes(suite(*where, seed).hidden[0], calls_to(wrong, seed)) for seed in seeds)


def fails_both(wrong, *where):
    return fails_hidden(wrong, *where) and not passes(
        suite(*where).public_cases, calls_to(wrong, 0)
    )


@pytest.mark.parametrize("cap", [200, 500, 1000])
@pytest.mark.parametrize(("name", "assignment"), SWEEPERS.items())
def test_a_cap_on_sweeps(name, assignment, cap):
    wrong = solved(assignment, name, ("range(max_sweeps)", f"range(min(max_sweeps, {cap}))"))
    assert fails_both(wrong, assignment, name, "many sweeps")


@pytest.mark.parametrize("start", [1, 100])
@pytest.mark.parametrize(("name", "assignment"), SWEEPERS.items())
def test_no_sweep_when_tol_is_above_the_first_change(name, assignment, start):
    change = "range(max_sweeps)", f"range(max_sweeps if {start} >= tol else 0)"
    assert fails_both(solved(assignment, name, change), assignment, name, "a large tol")


class Meddling:
    """An environment that also reports an end wherever `ends(step number, reward)` holds."""

    def __init__(self, env, ends):
        self._env, self._ends = env, ends

    def __getattr__(self, name):
        return getattr(self._env, name)

    def reset(self, **options):
        self._steps = 0
        return self._env.reset(**options)

    def step(self, action):
        self._steps += 1
        state, reward, terminated, truncated, info = self._env.step(action)
        return state, reward, terminated or self._ends(self._steps, reward), truncated, info


def ending_when(assignment, name, ends):
    right = solved(assignment, name)
    return lambda env, *rest: right(Meddling(env, ends), *rest)


@pytest.mark.parametrize(
    ("name", "assignment"), [*LEARNERS.items(), ("sample_episode", "prediction")]
)
def test_a_player_that_ends_at_a_special_reward(name, assignment):
    unchanged = ending_when(assignment, name, lambda *_: False)
    assert passes(suite(assignment, name, "round rewards").public_cases, calls_to(unchanged, 0))
    for special in SPECIAL_REWARDS:
        wrong = ending_when(assignment, name, lambda _, reward: reward == special)  # noqa: B023
        assert fails_both(wrong, assignment, name, "round rewards"), special


@pytest.mark.parametrize(("name", "assignment"), LEARNERS.items())
def test_a_cap_of_200_steps(name, assignment):
    wrong = ending_when(assignment, name, lambda steps, _: steps == 200)
    assert fails_both(wrong, assignment, name, "long episodes")


@pytest.mark.parametrize(("name", "assignment"), TD_LEARNERS.items())
def test_a_cap_of_1000_steps(name, assignment):
    wrong = ending_when(assignment, name, lambda steps, _: steps == 1000)
    assert fails_hidden(wrong, assignment, name, "long episodes", seeds=[0])


def ended_at(special, episode):
    for t, step in enumerate(episode):
        if step.reward == special:
            return [*episode[:t], Step(*step[:3], None)]
    return episode


@pytest.mark.parametrize("assignment", ["prediction", "multistep", "control", "approximation"])
def test_a_function_of_episodes_that_ends_them_at_a_special_reward(assignment):
    names = [
        n for n, each in loaded(assignment).items() if "episodes" in getattr(each, "parameters", ())
    ]
    assert names
    for name in names:
        right = solved(assignment, name)
        for special in SPECIAL_REWARDS[: 2 if name == "double_q_learning" else None]:

            def wrong(episodes, *rest, right=right, special=special):
                return right([ended_at(special, each) for each in episodes], *rest)

            assert fails_both(wrong, assignment, name, "round rewards"), (name, special)


@pytest.mark.parametrize("name", loaded("planning"))
def test_a_planner_that_ends_at_a_special_reward(name):
    right = solved("planning", name)
    for special in SPECIAL_REWARDS:

        def wrong(P, R, *rest, special=special):
            return right(P * (special != R)[:, :, None], R, *rest)

        assert fails_both(wrong, "planning", name, "round rewards"), special


@pytest.mark.parametrize(("name", "assignment"), LEARNERS.items())
def test_a_slow_decay_of_epsilon(name, assignment):
    change = "state, _ = env.reset()", "(state, _), epsilon = env.reset(), epsilon * 0.9995"
    wrong = solved(assignment, name, change)
    assert fails_hidden(wrong, assignment, name, "many short episodes", seeds=range(2))


@pytest.mark.slow
@pytest.mark.parametrize("seeds", [range(1), pytest.param(range(1, 5), marks=pytest.mark.slow)])
def test_a_floor_of_a_hundredth_under_1_over_k(seeds):
    wrong = solved("control", "mc_control", ("1 / k if", "max(0.01, 1 / k) if"))
    group = "many episodes with epsilon = 1/k"
    assert fails_hidden(wrong, "control", "mc_control", group, seeds=seeds)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "style"), [("q_learning", "deep_copy"), ("sarsa", "copy_for_each_episode")]
)
def test_playing_on_a_deep_copy_is_right(grade, name, style):
    assert grade(sample(f"{name}_{style}"), assignment="control").share(name) == 1


def test_a_mistake_on_a_deep_copy_still_shows():
    exec(edited(sample("q_learning_deep_copy"), ".max()", ".min()"), namespace := {})
    assert fails_both(namespace["q_learning"], "control", "q_learning", "several episodes")


def test_trying_things_out_on_a_copy_is_no_part_of_the_run():
    exec(sample("q_learning_deep_copy"), namespace := {})
    right = solved("control", "q_learning")

    def learner(env, q0, *rest):
        namespace["q_learning"](env, np.copy(q0), *rest)
        return right(env, q0, *rest)

    cases = suite("control", "q_learning", "several episodes")
    assert passes([*cases.public_cases, *cases.hidden[0]], calls_to(learner, 0))


@pytest.mark.parametrize(
    ("error", "bound", "shown"),
    [
        (0.34, 0.3354, (0.34, 0.33)),
        (0.1678, 0.1677, (0.17, 0.16)),
        (0.0839, 0.08385, (0.084, 0.083)),
    ],
)
def test_a_failed_convergence_shows_an_error_above_the_bound(error, bound, shown):
    text = Convergence.shortfall(20, error, bound)
    assert text.endswith("error is {}. A right estimate is within {}.".format(*shown))
