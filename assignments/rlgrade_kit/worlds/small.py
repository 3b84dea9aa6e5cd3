"""Worlds that are small enough to work out by hand."""

import numpy as np

from rlgrade_kit.env import Outcome
from rlgrade_kit.step import Episode, Step
from rlgrade_kit.worlds.world import World


def mars_rover() -> World:
    """Stanford CS234's seven states in a row, starting in s3. Action 0 is left and 1 is right.

    The reward belongs to the state that is left, and any action in s1 or s7 ends the episode.
    """
    rewards = [1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 10.0]

    def drive(state: int, direction: int) -> Outcome:
        at_an_end = state in (0, len(rewards) - 1)
        return Outcome(1.0, state if at_an_end else state + direction, rewards[state], at_an_end)

    outcomes = [[[drive(state, -1)], [drive(state, +1)]] for state in range(len(rewards))]
    start = [float(state == 2) for state in range(len(rewards))]
    return World("Mars rover", outcomes, start, 0.9, np.full((len(rewards), 2), 0.5))


def rover_episodes() -> list[Episode]:
    """The example's one episode, s3 s2 s2 s1, always trying left.

    Its rover sticks once in s2, which that of `mars_rover` never does.
    """
    return [[Step(2, 0, 0.0, 1), Step(1, 0, 0.0, 1), Step(1, 0, 0.0, 0), Step(0, 0, 1.0, None)]]


def ab() -> World:
    """The world that best explains `ab_episodes`. A is state 0 and B is state 1."""
    from_a = [Outcome(1.0, 1, 0.0, False)]
    from_b = [Outcome(0.75, 1, 1.0, True), Outcome(0.25, 1, 0.0, True)]
    return World("AB", [[from_a], [from_b]], [1 / 8, 7 / 8], 1.0, np.ones((2, 1)))


def ab_episodes() -> list[Episode]:
    """Sutton and Barto's example 6.4: A, 0, B, 0 once; B, 1 six times; B, 0 once."""
    through_a = [Step(0, 0, 0.0, 1), Step(1, 0, 0.0, None)]
    return [through_a, *([Step(1, 0, reward, None)] for reward in [1.0] * 6 + [0.0])]


def coin_loop() -> World:
    """One state that pays 1 a step, undiscounted, until a fair coin ends the episode."""
    toss = [Outcome(0.5, 0, 1.0, False), Outcome(0.5, 0, 1.0, True)]
    return World("coin loop", [[toss]], [1.0], 1.0, np.ones((1, 1)))


def endless_loop() -> World:
    """One state that pays 1 a step for ever. Its episodes are cut short after 100 steps."""
    stay = [Outcome(1.0, 0, 1.0, False)]
    return World("endless loop", [[stay]], [1.0], 0.9, np.ones((1, 1)), time_limit=100)
