"""What the studies show when the functions are right. The slow ones use fewer runs here."""

import random

import gymnasium
import numpy as np
import pytest
from pytest import approx

from rlgrade_kit.studies import approximation, control, multistep, planning, prediction
from rlgrade_kit.studies.multistep import MC, N_STEP, TD, TD_LAMBDA
from rlgrade_kit.studies.truth import BIGGER, TWO_EXIT, WALK
from rlgrade_kit.worlds import bigger_maze, cliff_walk, losing_bets, random_walk, two_exit_maze
from rlgrade_reference import exact
from rlgrade_reference.approximation import gradient_mc, lstd, semi_gradient_td
from rlgrade_reference.control import (
    double_q_learning,
    epsilon_greedy_action,
    off_policy_mc,
    q_learning,
    sarsa,
)
from rlgrade_reference.multistep import (
    bias_variance,
    lambda_returns,
    n_step_td,
    td_lambda,
    weighted_rms,
)
from rlgrade_reference.planning import policy_iteration, value_iteration
from rlgrade_reference.prediction import (
    batch_mc,
    batch_td,
    certainty_equivalence,
    every_visit_mc,
    first_visit_mc,
    td0,
)


@pytest.mark.parametrize(
    ("truth", "maze"), [(TWO_EXIT, two_exit_maze), (BIGGER, bigger_maze), (WALK, random_walk)]
)
def test_the_shipped_numbers_are_the_references(truth, maze):
    assert truth.values == approx(exact.state_values(maze()), abs=1e-6)
    assert truth.visits == approx(exact.visit_weights(maze()), abs=1e-6)


def test_step_by_step_shows_the_lectures_numbers():
    result = prediction.step_by_step(first_visit_mc, td0)
    assert result.mc[:, 0] == approx([2.95, 1.93, 2.08], abs=0.005)
    assert result.td[0].tolist() == [0] * 9 + [2.5, 0, 0]
    assert result.td[2, [6, 9]] == approx([1.125, 3.75])


def test_sweeps_reach_the_limits_that_stand_in_for_them():
    result = prediction.batch_sweeps(batch_mc, batch_td, every_visit_mc, certainty_equivalence)
    assert {method: errors[-1] for method, errors in result.errors.items()} == approx(
        result.limits, abs=1e-3
    )
    assert result.limits[prediction.TD] < result.limits[prediction.MC] - 0.05


def test_batch_td_gains_a_quarter_only_on_large_batches():
    gains = prediction.batch(every_visit_mc, certainty_equivalence, runs=30).gains
    assert gains[0] == approx(0.08, abs=0.05)
    assert gains[-1] == approx(0.25, abs=0.07)


def test_td_values_a_new_start_better():
    rms = prediction.new_start(every_visit_mc, certainty_equivalence, runs=100).rms
    assert rms == approx({prediction.MC: 0.85, prediction.TD: 0.58}, abs=0.12)


def test_mc_loses_its_bias_sooner_and_td_scatters_less():
    result = multistep.bias_and_variance(n_step_td, bias_variance, runs=300)
    assert [result.sd[MC][-1], result.sd[TD][-1]] == approx([0.29, 0.20], abs=0.03)
    checkpoints = np.array(multistep.BIAS_CHECKPOINTS)
    within_a_tenth = {
        method: checkpoints[abs(bias) < TWO_EXIT.values[1] / 10][0]
        for method, bias in result.bias.items()
    }
    assert within_a_tenth == {MC: 10, TD: 50}


@pytest.mark.slow
def test_the_best_lambda_falls_as_the_step_size_grows():
    result = multistep.choice_of_lambda(td_lambda, weighted_rms, runs=25)
    best = {alpha: multistep.LAMBDAS[errors.argmin()] for alpha, errors in result.average.items()}
    assert [best[0.1], best[0.2], best[0.4]] == [1, 1, 1]
    assert best[0.6] in (0.8, 0.9)
    assert 0.4 <= multistep.LAMBDAS[result.final[0.4].argmin()] <= 0.8


def test_mc_targets_spread_far_wider():
    result = multistep.targets(lambda_returns, bias_variance, n_episodes=1000)
    assert result.mean_length == approx(30.2, abs=1)
    assert result.sd == approx({MC: 0.825, TD: 0.297}, rel=0.06)


@pytest.mark.slow
def test_mc_starts_best_and_the_methods_in_between_end_best():
    result = multistep.learning_curves(n_step_td, td_lambda, weighted_rms)

    def ranking(episodes):
        column = multistep.CURVE_CHECKPOINTS.index(episodes)
        return sorted(result.errors, key=lambda method: result.errors[method][:, column].mean())

    assert [ranking(episodes)[0] for episodes in (5, 10, 20, 30)] == [MC] * 4
    assert ranking(200) == [TD_LAMBDA, N_STEP, MC, TD]


@pytest.mark.slow
def test_td_with_shrinking_steps_is_still_off_after_100_000_episodes():
    episodes = two_exit_maze().episodes(100_000, random.Random(0))
    errors = td0(episodes, np.zeros(12), 0.9, None) - TWO_EXIT.values
    assert errors[[0, 4]] == approx([-0.14, -0.22], abs=0.04)


def test_value_iteration_needs_ten_sweeps_and_its_policy_eight():
    values, actions = exact.optimal(two_exit_maze())
    plans = planning.sweeps(value_iteration).plans
    assert [k for k, plan in plans.items() if np.allclose(plan.values, values)] == [10]
    assert [k for k, plan in plans.items() if np.array_equal(plan.actions, actions)] == [8, 9, 10]


def test_the_discount_chooses_the_exit():
    plans = planning.discounts(policy_iteration, (0.66, 0.68)).plans
    assert plans[0.66].values[0] == approx(0.66)
    assert plans[0.68].values[0] == approx(5 * 0.68**5)


def test_collecting_coins_beats_every_exit_of_the_bigger_maze():
    assert planning.bigger_plan(policy_iteration).plan.values.min() > 5


def test_the_cliff_is_gymnasiums():
    maze, theirs = cliff_walk(), gymnasium.make("CliffWalking-v1").unwrapped.P
    numbers = [12 * row + column for row, column in maze.cells]
    assert numbers[maze.start.index(1)] == 36
    for number, by_action in zip(numbers, maze.outcomes):
        for action, [(chance, state, reward, is_end)] in enumerate(by_action):
            ours = (chance, 47 if is_end else numbers[state], reward, is_end)
            assert theirs[number][action] == [ours]


@pytest.mark.slow
def test_sarsa_earns_more_and_q_learning_finds_the_shorter_path():
    result = control.cliff(sarsa, q_learning, epsilon_greedy_action, runs=4)
    earned = {method: rewards[:, 100:].mean() for method, rewards in result.rewards.items()}
    assert earned == approx({control.SARSA: -27, control.Q_LEARNING: -50}, abs=6)
    steps = {method: len(walk) for method, walk in result.walks.items()}
    assert steps == {control.SARSA: 17, control.Q_LEARNING: 13}


@pytest.mark.slow
def test_only_q_learning_takes_losing_bets_for_winning_ones():
    assert losing_bets().R[1] == approx(-0.1)
    estimates = control.maximisation_bias(q_learning, double_q_learning, runs=40).estimates
    # The best of five normal estimates is 1.163 sd too high, and their sd is √(α / (2 − α)).
    assert estimates[control.Q_LEARNING][:, -1].mean() == approx(1.163 / 19**0.5 - 0.1, abs=0.06)
    assert estimates[control.DOUBLE][:, -1].mean() == approx(-0.08, abs=0.06)


@pytest.mark.slow
def test_ordinary_sampling_is_unbiased_and_weighted_scatters_far_less():
    estimates = control.importance_sampling(off_policy_mc, runs=150).estimates
    ordinary, weighted = estimates[control.ORDINARY], estimates[control.WEIGHTED]
    truth, spread = TWO_EXIT.values[0], ordinary.std(axis=0)
    assert all(abs(ordinary.mean(axis=0) - truth) < 3 * spread / 150**0.5)
    assert all(weighted.std(axis=0) < spread / 3)
    assert weighted.mean(axis=0)[[0, -1]] - truth == approx([-1.2, 0], abs=0.15)


@pytest.mark.slow
def test_mc_finds_the_best_staircase_and_td_a_flatter_one():
    result = approximation.aggregation(gradient_mc, semi_gradient_td, lstd)
    visits, values = WALK.visits.reshape(10, 10), WALK.values.reshape(10, 10)
    best = np.average(values, axis=1, weights=visits)
    # TD's fixed point, from the model.
    world, x = random_walk(), np.eye(10).repeat(10, axis=0)
    weighted = x.T * WALK.visits
    fixed = np.linalg.solve(weighted @ (x - world.P[:, 0] @ x), weighted @ world.R[:, 0])
    assert all(abs(fixed) < 0.9 * abs(best))
    assert result.values[approximation.MC][::10] == approx(best, abs=0.04)
    assert result.values[approximation.TD][::10] == approx(fixed, abs=0.05)
    assert result.values[approximation.LSTD][::10] == approx(fixed, abs=0.04)
    assert result.errors[approximation.MC] < 0.7 * result.errors[approximation.TD]


def test_bairds_values_diverge_only_with_shared_weights_off_policy():
    largest = approximation.baird(semi_gradient_td).largest
    assert all(np.diff(np.log10(largest[approximation.ALL_THREE][::100])) > 0.9)
    for set_up in (approximation.ON_POLICY, approximation.TABLE):
        # On-policy, the one step into s7 raises w_8, and with it V(s7).
        assert all(np.diff(largest[set_up][1:]) <= 0)
        assert largest[set_up][-1] < largest[set_up][0]


def test_a_maze_names_its_states_and_has_a_key():
    figure = planning.bigger_plan(policy_iteration).figure
    cells = {text.get_text(): text.get_position() for text in figure.axes[0].texts}
    names = [np.round(cells[f"s{state + 1}"])[::-1].tolist() for state in range(76)]
    assert names == [list(cell) for cell in bigger_maze().cells]
    key = {text.get_text() for text in figure.legends[0].get_texts()}
    assert key >= {"start", "exit", "wall", "coin: +1", "trap: −1", "best action"}
