"""The conventions that grades depend on, each on an example small enough to check by hand."""

import numpy as np
import pytest
from pytest import approx

from rlgrade_kit import Step, worlds
from rlgrade_reference import multistep, planning, prediction

# State 0 is left by action 0, then by action 1, then by action 0 again.
REVISITING = [Step(0, 0, 1.0, 0), Step(0, 1, 2.0, 1), Step(1, 1, 0.0, 0), Step(0, 0, 8.0, None)]


def test_td_bootstraps_from_where_an_episode_was_cut_short():
    assert prediction.td0([[Step(0, 0, 1.0, 1)]], [0.0, 4.0], 0.5, 1.0).tolist() == [3, 4]


def test_td_without_a_step_size_averages_its_targets():
    episodes = [[Step(0, 0, reward, None)] for reward in (1.0, 2.0, 6.0)]
    assert prediction.td0(episodes, [9.0, 7.0], 0.5, None) == approx([3, 7])


def test_certainty_equivalence_weights_actions_by_how_often_they_were_seen():
    episodes = [[Step(0, 0, 4.0, None)]] * 3 + [[Step(0, 1, 0.0, None)]]
    assert prediction.certainty_equivalence(episodes, 1, 3, 0.9) == approx([3])


@pytest.mark.parametrize(
    ("max_sweeps", "tol", "value"), [(0, 0, 0), (2, 0, 1.5), (99, 0.3, 1.75), (99, 0.25, 1.875)]
)
def test_sweeps_stop_at_the_limit_or_after_a_change_below_tol(max_sweeps, tol, value):
    world = worlds.coin_loop()
    assert planning.evaluate_policy(world.P, world.R, world.policy, 1.0, max_sweeps, tol) == [value]


def test_value_iteration_is_greedy_for_the_values_it_returns():
    rover = worlds.mars_rover()
    v, actions = planning.value_iteration(rover.P, rover.R, 0.5, 1, 0)
    assert v.tolist() == [1, 0, 0, 0, 0, 0, 10]
    assert actions.tolist() == [0, 0, 0, 0, 0, 1, 0]


def test_n_step_td_bootstraps_from_values_already_updated():
    # The targets are 1 + 1 + 4/4, then 2 + 0 + 1.5/4, then 0 + 4, then 8.
    assert multistep.n_step_td([REVISITING], [0.0, 4.0], 0.5, 0.5, 2).tolist() == [4.96875, 4]


def test_mc_q_counts_the_first_visit_of_each_pair():
    assert multistep.mc_q([REVISITING], 2, 3, 0.5).tolist() == [[3, 4, 0], [0, 4, 0]]


def test_n_step_q_bootstraps_from_the_action_taken():
    q = multistep.n_step_q([REVISITING], np.array([[0.0, 2.0], [100.0, 4.0]]), 0.5, 0.5, 1)
    assert q.tolist() == [[4.5, 3], [100, 2.25]]


def test_greedy_policy_gives_ints():
    actions = multistep.greedy_policy([[-3.0, -1.0, -2.0], [2.0, 0.0, 2.0]])
    assert actions.tolist() == [1, 0]
    assert actions.dtype.kind == "i"


def test_bias_is_signed_and_the_variance_divides_by_n():
    assert multistep.bias_variance(np.array([1.0, 3.0]), 5.0) == (-3, 1, 10)


def test_weights_need_not_sum_to_one():
    assert multistep.weighted_rms([5.0, 1.0, 9.0], [1.0, 1.0, 0.0], [1.0, 3.0, 0.0]) == 2


@pytest.mark.parametrize(
    ("learn", "shape", "extra"),
    [
        (prediction.incremental_mc, (2,), ()),
        (prediction.td0, (2,), ()),
        (multistep.n_step_td, (2,), (2,)),
        (multistep.td_lambda, (2,), (0.5,)),
        (multistep.offline_lambda, (2,), (0.5,)),
        (multistep.n_step_q, (2, 2), (2,)),
    ],
)
def test_learning_gives_a_new_table_and_leaves_its_arguments_alone(learn, shape, extra):
    episodes, initial = [list(REVISITING)], np.ones(shape)
    learned = learn(episodes, initial, 0.5, 0.5, *extra)
    assert (learned.shape, learned.dtype) == (shape, np.float64)
    assert (learned != 1).any()
    assert (initial == 1).all()
    assert episodes == [REVISITING]
