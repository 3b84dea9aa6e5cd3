"""What the studies show when the functions are right. The slow ones use fewer runs here."""

import random

import numpy as np
import pytest
from pytest import approx

from rlgrade_kit.studies import multistep, planning, prediction
from rlgrade_kit.studies.multistep import MC, N_STEP, TD, TD_LAMBDA
from rlgrade_kit.studies.truth import BIGGER, TWO_EXIT
from rlgrade_kit.worlds import bigger_maze, two_exit_maze
from rlgrade_reference import exact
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


@pytest.mark.parametrize(("truth", "maze"), [(TWO_EXIT, two_exit_maze), (BIGGER, bigger_maze)])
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


def test_mc_starts_best_and_the_methods_in_between_end_best():
    result = multistep.learning_curves(n_step_td, td_lambda, weighted_rms)

    def ranking(episodes):
        column = multistep.CURVE_CHECKPOINTS.index(episodes)
        return sorted(result.errors, key=lambda method: result.errors[method][:, column].mean())

    assert [ranking(episodes)[0] for episodes in (5, 10, 20, 30)] == [MC] * 4
    assert ranking(200) == [TD_LAMBDA, N_STEP, MC, TD]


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
