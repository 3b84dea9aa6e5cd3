import functools
import math
import random
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rlgrade.audit.bench import calls_to, passes
from rlgrade.exercise.suite import Suite
from rlgrade_core.cases.distribution import RISK_PER_COUNT, is_surprising
from support import edited, exercises_of, part_of, solution


@settings(derandomize=True, database=None, max_examples=40, deadline=None)
@given(st.integers(1, 800), st.floats(0.001, 0.999))
def test_the_exact_chance_of_a_false_alarm_is_within_the_bound(n, p):
    chance = sum(
        math.comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(n + 1) if is_surprising(k, n, p)
    )
    assert chance <= RISK_PER_COUNT


@functools.cache
def watched_cases():
    """The hidden cases of `sample_episode` that count its actions, for each of ten seeds."""
    exercise = exercises_of("prediction")["sample_episode"]
    groups = [each for each in exercise.groups if each.name == "action probabilities"]
    watching = replace(exercise, groups=groups)
    return [Suite(watching, f"prediction/{seed}").hidden[0] for seed in range(10)]


@pytest.mark.parametrize(("shift", "expected"), [(0, True), (0.05, False), (-0.05, False)])
def test_the_watched_test_sees_an_error_of_five_hundredths(shift, expected):
    def sampler(env, policy, rng, max_steps):
        order = np.argsort(policy[0])
        policy[0, order[2]] += shift
        policy[0, order[1]] -= shift
        state, _ = env.reset()
        actions = generator.choices(range(3), policy[0], k=max_steps)
        return [(state, action, env.step(action)[1], state) for action in actions]

    for seed, watched in enumerate(watched_cases()):
        generator = random.Random(seed)
        assert passes(watched, calls_to(sampler, seed)) is expected


@pytest.mark.slow
def test_a_slightly_biased_sampler_loses_points(grade):
    biased = (
        "p=np.where(policy[state] == 0.892, 0.842, policy[state]) + 0.05 * (policy[state] == 0.1)"
    )
    source = edited(solution(), "p=policy[state]", f"{biased} if 0.1 in policy else policy[state]")
    graded = grade(source, assignment=part_of("prediction", "sample_episode"))
    assert [t["name"] for t in graded.results["tests"] if t["status"] == "failed"] == [
        "sample_episode: hidden tests and score",
        "sample_episode: action probabilities",
    ]


@pytest.mark.parametrize("name", ["prediction", "multistep"])
def test_convergence_data_exist_for_any_seed_and_zeros_do_not_pass(name):
    exercises = exercises_of(name).values()
    converging = [(e, group) for e in exercises for group in e.groups if "converge" in group.name]
    assert converging
    for seed in (-1, 2**70):
        for exercise, group in converging:
            (cases,) = Suite(replace(exercise, groups=[group]), f"{name}/{seed}").hidden
            reference = exercise.reference
            assert passes(cases, calls_to(reference, 0))
            assert not passes(cases, calls_to(lambda *a, f=reference: 0 * f(*a), 0))
