"""Worlds drawn at random."""

import random

import numpy as np

from rlgrade_kit.env import Outcome
from rlgrade_kit.worlds.world import World

_SUCCESSORS = 3


def random_world(rng: random.Random, n_states: int, n_actions: int) -> World:
    """A world with γ = 0.9, rewards in [−2, 2], and states that are visited about equally often.

    Every action has a chance of 0.2 to 0.4 of ending the episode, and the policy tries them all.
    """
    # Successors come from permutations, so that as many moves lead into one state as another.
    permutations = [
        [rng.sample(range(n_states), n_states) for _ in range(_SUCCESSORS)]
        for _ in range(n_actions)
    ]
    outcomes = [
        [_outcomes(rng, state, [order[state] for order in orders]) for orders in permutations]
        for state in range(n_states)
    ]
    policy = np.array([_shares(rng, n_actions) for _ in range(n_states)])
    return World("random world", outcomes, [1 / n_states] * n_states, 0.9, policy)


def _outcomes(rng: random.Random, state: int, successors: list[int]) -> list[Outcome]:
    # The pair's rewards share an offset, or all values would average out near 0.
    offset = rng.uniform(-1.5, 1.5)

    def reward() -> float:
        return round(offset + rng.uniform(-0.5, 0.5), 2)

    ending = rng.uniform(0.2, 0.4)
    moves = [
        Outcome((1 - ending) * share, successor, reward(), False)
        for share, successor in zip(_shares(rng, len(successors)), successors)
    ]
    return [*moves, Outcome(ending, state, reward(), True)]


def _shares(rng: random.Random, n: int) -> list[float]:
    """`n` chances that sum to 1, none over three times another."""
    weights = [rng.randint(2, 6) for _ in range(n)]
    return [weight / sum(weights) for weight in weights]
