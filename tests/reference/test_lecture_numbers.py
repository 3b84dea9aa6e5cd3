"""The numbers that the lectures print, to the digits that they print."""

import numpy as np
import pytest
from pytest import approx

from rlgrade_kit import Step, worlds
from rlgrade_reference import exact, multistep, planning, prediction

UP, RIGHT, DOWN, LEFT = range(4)
# fmt: off
OPTIMAL_VALUES = [
    2.9525, 3.2805, 3.645, 4.05, 2.6572, 4.05, 4.5, 2.3915, 2.1523, 5, 2.1523, 1.9371,
]
POLICY_VALUES = [
    2.3941, 2.7271, 3.1982, 3.736, 2.0547, 3.6123, 4.256, 1.7934, 1.5542, 4.8808, 1.5761, 1.3845,
]
# fmt: on
OPTIMAL_ACTIONS = [RIGHT, RIGHT, UP, UP, DOWN, RIGHT, UP, DOWN, LEFT, UP, DOWN, DOWN]


def rounds_to(printed, digits):
    # Some values, such as 3.645, lie exactly half-way, where a float may fall on either side.
    return approx(printed, abs=0.5 * 10**-digits + 1e-12)


class TestMarsRover:
    episodes = worlds.rover_episodes()

    def test_td_moves_only_the_last_state(self):
        assert prediction.td0(self.episodes, np.zeros(7), 1.0, 1.0).tolist() == [1] + [0] * 6

    def test_mc_moves_every_visited_state(self):
        assert prediction.first_visit_mc(self.episodes, 7, 1.0).tolist() == [1, 1, 1, 0, 0, 0, 0]

    @pytest.mark.parametrize("gamma", [0.5, 0.9])
    def test_first_and_every_visit_differ_when_discounted(self, gamma):
        assert prediction.first_visit_mc(self.episodes, 7, gamma)[1] == approx(gamma**2)
        every_visit = prediction.every_visit_mc(self.episodes, 7, gamma)
        assert every_visit[1] == approx((gamma**2 + gamma) / 2)

    def test_estimated_model(self):
        counts, P, R = prediction.estimate_model(self.episodes, 7, 2)
        assert counts.tolist() == [[1, 0], [2, 0], [1, 0]] + [[0, 0]] * 4
        assert P[1, 0].tolist() == [0.5, 0.5, 0, 0, 0, 0, 0]
        assert P.sum(axis=2).tolist() == [[0, 0], [1, 0], [1, 0]] + [[0, 0]] * 4
        assert R.tolist() == [[1, 0]] + [[0, 0]] * 6

    @pytest.mark.parametrize("gamma", [0.5, 0.9, 1.0])
    def test_certainty_equivalence(self, gamma):
        s2 = 0.5 * gamma / (1 - 0.5 * gamma)
        v = prediction.certainty_equivalence(self.episodes, 7, 2, gamma)
        assert v == approx([1, s2, gamma * s2, 0, 0, 0, 0])


class TestAB:
    episodes = worlds.ab_episodes()

    def test_batch_mc_trusts_the_one_return_from_a(self):
        assert prediction.batch_mc(self.episodes, 2, 1.0, 0.1, 1000, 1e-12) == approx([0, 0.75])

    def test_batch_td_values_a_through_b(self):
        assert prediction.batch_td(self.episodes, 2, 1.0, 0.1, 1000, 1e-12) == approx([0.75, 0.75])

    def test_certainty_equivalence_is_the_value_of_the_world(self):
        assert prediction.certainty_equivalence(self.episodes, 2, 1, 1.0) == approx([0.75, 0.75])
        assert exact.state_values(worlds.ab()) == approx([0.75, 0.75])

    def test_replay_in_a_fixed_order_only_comes_near(self):
        v = prediction.td0(self.episodes * 500, np.zeros(2), 1.0, 0.1)
        assert v == rounds_to([0.7404, 0.7404], 4)

    @pytest.mark.parametrize("batch", [prediction.batch_mc, prediction.batch_td])
    def test_too_large_a_step_oscillates_for_ever(self, batch):
        values_of_b = [batch(self.episodes, 2, 1.0, 0.25, n, 1e-9)[1] for n in (1, 2, 999, 1000)]
        assert values_of_b == [1.5, 0, 1.5, 0]


class TestTwoExitMaze:
    maze = worlds.two_exit_maze()
    episodes = worlds.maze_episodes()

    def test_paths(self):
        assert [[step.state + 1 for step in episode] for episode in self.episodes] == [
            [1, 2, 3, 6, 7, 10],
            [1, 2],
            [1, 5, 1, 2, 3, 6, 7, 10],
        ]
        assert self.episodes[1] == [Step(0, RIGHT, 0, 1), Step(1, UP, 1, None)]

    def test_returns(self):
        far, near = (
            prediction.discounted_returns([step.reward for step in episode], 0.9)
            for episode in self.episodes[:2]
        )
        assert far == rounds_to([2.95, 3.28, 3.65, 4.05, 4.5, 5], 2)
        assert near == approx([0.9, 1])

    @pytest.mark.parametrize(
        ("mc", "s1"), [(prediction.first_visit_mc, 2.0813), (prediction.every_visit_mc, 2.2991)]
    )
    def test_mc(self, mc, s1):
        assert mc(self.episodes[:2], 12, 0.9)[:2] == rounds_to([1.93, 2.14], 2)
        assert mc(self.episodes, 12, 0.9)[:2] == rounds_to([s1, 2.5203], 4)

    def test_td(self):
        after_one = prediction.td0(self.episodes[:1], np.zeros(12), 0.9, 0.5)
        assert after_one.tolist() == [0] * 9 + [2.5, 0, 0]
        after_all = prediction.td0(self.episodes, np.zeros(12), 0.9, 0.5)
        assert after_all[[6, 9]] == approx([1.125, 3.75])

    @pytest.mark.parametrize(("backwards", "s1"), [(False, 2.0741), (True, 1.9339)])
    def test_constant_step_mc_depends_on_direction(self, backwards, s1):
        detour = self.episodes[2:]
        v = prediction.incremental_mc(detour, np.zeros(12), 0.9, 0.5, backwards=backwards)
        assert v[0] == rounds_to(s1, 4)

    def test_traces(self):
        traces = multistep.eligibility_traces([0, 4, 0, 1, 2], 12, 0.8, 0.625)
        assert traces == approx([0.3125, 0.5, 1, 0, 0.125] + [0] * 7)

    def test_optimal_values_and_actions(self):
        v, actions = exact.optimal(self.maze)
        assert v == rounds_to(OPTIMAL_VALUES, 4)
        assert actions.tolist() == OPTIMAL_ACTIONS

    @pytest.mark.parametrize(("gamma", "action_in_s2"), [(0.668, UP), (0.669, RIGHT)])
    def test_the_far_exit_needs_patience(self, gamma, action_in_s2):
        v, actions = planning.policy_iteration(self.maze.P, self.maze.R, gamma)
        assert v[0] == approx(max(gamma, 5 * gamma**5))
        assert actions[1] == action_in_s2

    def test_the_policy_of_the_studies(self):
        assert self.maze.policy == approx(0.8 * np.eye(4)[OPTIMAL_ACTIONS] + 0.05)
        assert exact.state_values(self.maze) == rounds_to(POLICY_VALUES, 4)
        assert exact.visit_weights(self.maze).sum() == rounds_to(6.9, 1)

    def test_q_has_48_entries(self):
        assert (
            multistep.mc_q(self.episodes, self.maze.n_states, self.maze.n_actions, 0.9).size == 48
        )


class TestBiggerMaze:
    maze = worlds.bigger_maze()

    def test_size(self):
        assert (self.maze.n_states, self.maze.gamma, self.maze.time_limit) == (76, 0.95, 200)
        assert exact.visit_weights(self.maze).sum() == rounds_to(30.2, 1)

    def test_mc_targets_spread_wider_than_td_targets(self):
        maze, v = self.maze, exact.state_values(self.maze)
        squared_td_errors = np.zeros((maze.n_states, maze.n_actions))
        for state, action in np.ndindex(squared_td_errors.shape):
            for chance, next_state, reward, terminated in maze.outcomes[state][action]:
                target = reward if terminated else reward + maze.gamma * v[next_state]
                squared_td_errors[state, action] += chance * (target - v[state]) ** 2

        def spread(discount):
            variances = planning.solve_policy(maze.P, squared_td_errors, maze.policy, discount)
            return np.average(variances, weights=exact.visit_weights(maze)) ** 0.5

        # An MC error is a discounted sum of uncorrelated TD errors, so both spreads are exact.
        # Over 300 episodes, as in the study, MC's varies by about 0.03 from run to run.
        assert spread(maze.gamma**2) == rounds_to(0.825, 3)
        assert spread(0.0) == rounds_to(0.297, 3)


class TestOneStateWorlds:
    def test_an_iterate_is_not_the_value_of_its_greedy_policy(self):
        world = worlds.endless_loop()
        assert planning.value_iteration(world.P, world.R, world.gamma, 1, 0)[0] == approx([1])
        assert exact.optimal(world)[0] == approx([10])

    def test_every_visit_mc_is_biased_yet_consistent(self):
        def lasting(length):
            return [Step(0, 0, 1.0, 0)] * (length - 1) + [Step(0, 0, 1.0, None)]

        assert exact.state_values(worlds.coin_loop()) == approx([2])
        from_one = [0.5**n * prediction.every_visit_mc([lasting(n)], 1, 1.0) for n in range(1, 50)]
        assert sum(from_one) == approx([1.5])
        in_proportion = [lasting(n) for n in range(1, 15) for _ in range(2 ** (14 - n))]
        assert prediction.every_visit_mc(in_proportion, 1, 1.0) == rounds_to([2], 2)
