"""The reference for control and approximation: the textbook's numbers, and what must agree."""

import random

import gymnasium
import numpy as np
import pytest
from numpy.testing import assert_allclose

from rlgrade_kit import Step
from rlgrade_kit.env import Outcome, TabularEnv
from rlgrade_kit.worlds import ab_episodes, random_world, two_exit_maze
from rlgrade_reference import approximation, control, multistep, prediction

WORLD = random_world(random.Random(0), 4, 3)
EPISODES = WORLD.episodes(30, random.Random(1))
CUT_SHORT = [*EPISODES, [Step(0, 1, 0.5, 2)]]
Q0 = np.random.default_rng(2).normal(size=(4, 3))
ONE_HOT = np.eye(12).reshape(4, 3, 12)


def rng(seed=0):
    return np.random.default_rng(seed)


def test_epsilon_greedy_in_the_textbooks_exercise_2_1():
    assert_allclose(control.epsilon_greedy_policy([[1.0, 0.0]], 0.5), [[0.75, 0.25]])
    assert_allclose(control.epsilon_greedy_policy([[1, 1, 0, 0]], 0.2), [[0.45, 0.45, 0.05, 0.05]])


def test_on_the_cliff_q_learning_finds_the_13_step_path_and_sarsa_earns_more():
    """Example 6.6."""
    earned, tables = {}, {}
    for learner in (control.sarsa, control.q_learning):
        env = gymnasium.make("CliffWalking-v1")
        env = gymnasium.wrappers.RecordEpisodeStatistics(env, buffer_length=150)
        env.reset(seed=0)
        tables[learner] = learner(env, np.zeros((48, 4)), 1.0, 0.5, 0.1, 300, rng())
        earned[learner] = np.mean(env.return_queue)
    assert tables[control.q_learning][36].max() == pytest.approx(-13, abs=0.01)
    assert earned[control.sarsa] > earned[control.q_learning] + 10


def test_q_learning_finds_the_mazes_optimal_values():
    maze = two_exit_maze()
    env = TabularEnv(maze.outcomes, [1 / 12] * 12, 20, random.Random(0))
    q = control.q_learning(env, np.zeros((12, 4)), 0.9, 1.0, 1.0, 300, rng())
    best = [2.9525, 3.2805, 3.645, 4.05, 2.6572, 4.05, 4.5, 2.3915, 2.1523, 5, 2.1523, 1.9371]
    assert_allclose(q.max(axis=1), best, atol=1e-4)


def test_double_q_learning_lacks_the_maximisation_bias():
    """Example 6.7: going left from A is worth −0.1."""
    draws = rng()
    episodes = [
        [Step(0, 0, 0.0, 1), Step(1, int(draws.integers(10)), draws.normal(-0.1), None)]
        for _ in range(3000)
    ]
    agent = approximation.LinearQAgent(np.eye(20).reshape(2, 10, 20), np.zeros(20), 1, 0.1, 0, None)
    for episode in episodes:
        for step in episode:
            agent.learn(*step)
    q1, q2 = control.double_q_learning(episodes, np.zeros((2, 10)), 1.0, 0.1, draws)
    assert agent.q_values(0)[0] > 0.1 > (q1[0, 0] + q2[0, 0]) / 2


def test_weighted_importance_sampling_gives_exactly_1_in_example_5_5():
    loop, win, leave = Step(0, 0, 0.0, 0), Step(0, 0, 1.0, None), Step(0, 1, 0.0, None)
    given = [[leave], [loop, loop, win], [loop, leave], [win]], [[1.0, 0.0]], [[0.5, 0.5]], 1.0
    assert control.off_policy_mc(*given, True) == [1.0]
    assert control.off_policy_mc(*given, False) == [(8 + 2) / 4]
    assert control.off_policy_mc([[leave]], *given[1:], True) == [0.0]


@pytest.mark.parametrize("weighted", [False, True])
def test_off_policy_mc_of_the_behaviour_itself_is_first_visit_mc(weighted):
    v = control.off_policy_mc(EPISODES, WORLD.policy, WORLD.policy, 0.9, weighted)
    assert_allclose(v, prediction.first_visit_mc(EPISODES, 4, 0.9))


def test_mc_control_averages_the_first_visit_returns_of_what_it_played(monkeypatch):
    played, play = [], control.steps_played
    monkeypatch.setattr(
        control, "steps_played", lambda *a: played.append([*play(*a)]) or played[-1]
    )
    q = control.mc_control(WORLD.env(0), Q0, 0.9, 0.8, 60, rng())
    assert_allclose(q, multistep.mc_q(played, 4, 3, 0.9))


def test_without_exploring_expected_sarsa_is_q_learning():
    def learnt(learner):
        return learner(WORLD.env(0), Q0, 0.9, 0.3, 0.0, 20, rng())

    assert_allclose(learnt(control.expected_sarsa), learnt(control.q_learning))


@pytest.mark.parametrize(
    ("learner", "value"),
    [(control.sarsa, None), (control.q_learning, 4.0), (control.expected_sarsa, 3.5)],
)
def test_a_truncation_bootstraps_and_a_termination_does_not(learner, value):
    def learnt(terminates):
        env = TabularEnv([[[Outcome(1.0, 1, 1.0, terminates)]] * 2] * 2, [1.0, 0.0], 1)
        return learner(env, [[0.0, 0.0], [2.0, 4.0]], 0.5, 1.0, 0.5, 1, rng())[0].max()

    assert learnt(True) == 1
    assert learnt(False) in ([1 + value / 2] if value else [2, 3])


def test_with_one_hot_features_the_linear_methods_are_the_tabular_ones():
    v0, eye = Q0[:, 0], np.eye(4)
    for backwards in (False, True):
        assert_allclose(
            approximation.gradient_mc(EPISODES, eye, v0, 0.9, 0.2, backwards=backwards),
            prediction.incremental_mc(EPISODES, v0, 0.9, 0.2, backwards=backwards),
        )
    assert_allclose(
        approximation.semi_gradient_td(CUT_SHORT, eye, v0, 0.9, 0.2),
        prediction.td0(CUT_SHORT, v0, 0.9, 0.2),
    )
    rest = 0.9, 0.3, 0.4, 20
    assert_allclose(
        approximation.semi_gradient_sarsa(WORLD.env(0), ONE_HOT, Q0.ravel(), *rest, rng()),
        control.sarsa(WORLD.env(0), Q0, *rest, rng()).ravel(),
    )


def test_with_one_hot_features_the_agent_is_q_learning():
    agent, env = approximation.LinearQAgent(ONE_HOT, Q0.ravel(), 0.9, 0.3, 0.4, rng()), WORLD.env(0)
    for _ in range(20):
        for step in control.steps_played(env, agent.act):
            agent.learn(*step)
    q = control.q_learning(WORLD.env(0), Q0, 0.9, 0.3, 0.4, 20, rng())
    assert_allclose([agent.q_values(state) for state in range(4)], q)


def test_lstd_with_a_tiny_ridge_is_certainty_equivalence():
    assert_allclose(
        approximation.lstd(CUT_SHORT, np.eye(4), 0.9, 1e-10),
        prediction.certainty_equivalence(CUT_SHORT, 4, 3, 0.9),
    )
    assert_allclose(approximation.lstd(ab_episodes(), np.eye(2), 1.0, 0.0), [0.75, 0.75])


def test_w_to_2w_grows_by_the_factor_of_section_11_2():
    w = approximation.semi_gradient_td([[Step(0, 0, 0.0, 1)]] * 2, [[1], [2]], [10], 1.0, 0.1)
    assert_allclose(w, [12.1])


def test_bairds_counterexample_diverges():
    features = np.hstack([np.diag([2.0] * 6 + [1.0]), [[1.0]] * 6 + [[2.0]]])
    sweeps = [[Step(state, 0, 0.0, 6)] for state in range(7)] * 300
    w = approximation.semi_gradient_td(sweeps, features, [1, 1, 1, 1, 1, 1, 10, 1], 0.99, 0.01)
    assert w[7] > 300


def test_double_dqn_lets_the_online_network_pick():
    given = [1.0, 1.0], [False, True], [[9.0, 0.0]] * 2, [[2.0, 4.0]] * 2, 0.5
    assert_allclose(approximation.dqn_targets(*given, False), [3, 1])
    assert_allclose(approximation.dqn_targets(*given, True), [2, 1])
