"""Algorithms that theory says must agree, on arbitrary data."""

import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from rlgrade_kit import Step, worlds
from rlgrade_kit.worlds.grid import build_maze, shortest_route
from rlgrade_reference import multistep, planning, prediction

N_STATES, N_ACTIONS = 4, 2

quick = settings(derandomize=True, database=None, deadline=None, max_examples=30)
numbers = st.integers(-20, 20).map(lambda quarters: quarters / 4)
fractions = st.integers(0, 10).map(lambda tenths: tenths / 10)
discounts = st.sampled_from([0.0, 0.5, 0.9])
tables = st.lists(numbers, min_size=N_STATES, max_size=N_STATES).map(np.array)
random_worlds = st.builds(
    worlds.random_world,
    st.integers(0, 999).map(random.Random),
    st.integers(1, 6),
    st.integers(1, 3),
)


@st.composite
def an_episode(draw, may_be_cut_short=False):
    states = st.integers(0, N_STATES - 1)
    moves = st.tuples(states, st.integers(0, N_ACTIONS - 1), numbers)
    path = draw(st.lists(moves, min_size=1, max_size=6))
    last = draw(st.none() | states) if may_be_cut_short else None
    following = [state for state, _, _ in path[1:]] + [last]
    return [Step(*move, next_state) for move, next_state in zip(path, following)]


batches = st.lists(an_episode(), min_size=1, max_size=4)
batches_cut_short = st.lists(an_episode(may_be_cut_short=True), min_size=1, max_size=4)


def same(expected):
    return approx(expected, rel=1e-9, abs=1e-9)


def safe_step_size(episodes):
    return 1 / np.bincount([step.state for episode in episodes for step in episode]).max()


def td_error(step, v, gamma):
    onward = 0 if step.next_state is None else v[step.next_state]
    return step.reward + gamma * onward - v[step.state]


@pytest.mark.parametrize("backwards", [False, True])
@quick
@given(batches, fractions)
def test_step_size_one_over_n_is_every_visit_mc(backwards, episodes, gamma):
    v = prediction.incremental_mc(episodes, np.zeros(N_STATES), gamma, None, backwards=backwards)
    assert v == same(prediction.every_visit_mc(episodes, N_STATES, gamma))


@quick
@given(batches_cut_short, discounts)
def test_batch_td_converges_to_certainty_equivalence(episodes, gamma):
    v = prediction.batch_td(episodes, N_STATES, gamma, safe_step_size(episodes), 10**5, 1e-13)
    assert v == same(prediction.certainty_equivalence(episodes, N_STATES, N_ACTIONS, gamma))


@quick
@given(batches, fractions)
def test_batch_mc_converges_to_every_visit_mc(episodes, gamma):
    v = prediction.batch_mc(episodes, N_STATES, gamma, safe_step_size(episodes), 10**5, 1e-13)
    assert v == same(prediction.every_visit_mc(episodes, N_STATES, gamma))


@quick
@given(batches_cut_short, fractions)
def test_a_batch_td_sweep_sums_the_errors_of_frozen_values(episodes, gamma):
    frozen = prediction.batch_td(episodes, N_STATES, gamma, 0.04, 2, 0)
    expected = frozen.copy()
    for episode in episodes:
        for step in episode:
            expected[step.state] += 0.04 * td_error(step, frozen, gamma)
    assert prediction.batch_td(episodes, N_STATES, gamma, 0.04, 3, 0) == same(expected)


@quick
@given(batches, tables, fractions, fractions)
def test_one_step_and_lambda_zero_are_td0(episodes, v0, gamma, alpha):
    td = prediction.td0(episodes, v0, gamma, alpha)
    assert multistep.n_step_td(episodes, v0, gamma, alpha, 1) == same(td)
    assert multistep.td_lambda(episodes, v0, gamma, alpha, 0.0) == same(td)


@quick
@given(batches, tables, fractions, fractions)
def test_a_large_n_is_constant_step_mc(episodes, v0, gamma, alpha):
    v = multistep.n_step_td(episodes, v0, gamma, alpha, max(map(len, episodes)))
    assert v == same(prediction.incremental_mc(episodes, v0, gamma, alpha))


@quick
@given(an_episode(), tables, fractions, fractions)
def test_a_lambda_return_mixes_the_n_step_returns(episode, v, gamma, lam):
    def n_step_return(n):
        onward = gamma**n * v[episode[n].state] if n < len(episode) else 0
        return sum(gamma**k * step.reward for k, step in enumerate(episode[:n])) + onward

    end = len(episode)
    mixture = sum((1 - lam) * lam ** (n - 1) * n_step_return(n) for n in range(1, end))
    mixture += lam ** (end - 1) * n_step_return(end)
    assert multistep.lambda_returns(episode, v, gamma, lam)[0] == same(mixture)


def backward_view(episodes, v0, gamma, alpha, lam, online):
    v = v0.copy()
    for episode in episodes:
        seen_values = v if online else v.copy()
        states = [step.state for step in episode]
        for t, step in enumerate(episode):
            traces = multistep.eligibility_traces(states[: t + 1], N_STATES, gamma, lam)
            v += alpha * td_error(step, seen_values, gamma) * traces
    return v


@quick
@given(batches, tables, fractions, fractions, fractions)
def test_offline_forward_and_backward_views_agree(episodes, v0, gamma, alpha, lam):
    arguments = (episodes, v0, gamma, alpha, lam)
    assert multistep.offline_lambda(*arguments) == same(backward_view(*arguments, online=False))


@quick
@given(batches, tables, fractions, fractions, fractions)
def test_td_lambda_spreads_each_error_over_the_traces(episodes, v0, gamma, alpha, lam):
    arguments = (episodes, v0, gamma, alpha, lam)
    assert multistep.td_lambda(*arguments) == same(backward_view(*arguments, online=True))


@quick
@given(st.lists(numbers, min_size=1, max_size=20), numbers)
def test_mse_is_squared_bias_plus_variance(estimates, truth):
    bias, variance, mse = multistep.bias_variance(np.array(estimates), truth)
    assert mse == same(bias**2 + variance)


@quick
@given(random_worlds, discounts)
def test_sweeps_converge_to_the_solved_value(world, gamma):
    model = (world.P, world.R, world.policy, gamma)
    assert planning.evaluate_policy(*model, 1000, 1e-12) == same(planning.solve_policy(*model))


@quick
@given(random_worlds, discounts)
def test_value_and_policy_iteration_agree(world, gamma):
    v, actions = planning.policy_iteration(world.P, world.R, gamma)
    iterated, greedy = planning.value_iteration(world.P, world.R, gamma, 1000, 1e-12)
    assert iterated == same(v)
    for best in (actions, greedy):
        policy = np.eye(world.n_actions)[best]
        assert planning.solve_policy(world.P, world.R, policy, gamma) == same(v)


@quick
@given(st.integers(2, 6), st.sampled_from([0.0, 0.1, 0.2, 0.3]), st.sampled_from([0.8, 0.9, 0.99]))
def test_policy_iteration_ends_on_symmetric_grids(size, slip, gamma):
    layout = ("." * (size - 1) + "G", *["." * size] * (size - 2), "S" + "." * (size - 1))
    grid = build_maze("open grid", layout, shortest_route(layout), gamma, slip)
    solve, evaluations = planning.solve_policy, []

    def solve_a_bounded_number_of_times(*arguments):
        evaluations.append(arguments)
        assert len(evaluations) < 50, "policy iteration is cycling between tied actions"
        return solve(*arguments)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(planning, "solve_policy", solve_a_bounded_number_of_times)
        v, _ = planning.policy_iteration(grid.P, grid.R, gamma)
    assert planning.action_values(grid.P, grid.R, v, gamma).max(axis=1) == same(v)
