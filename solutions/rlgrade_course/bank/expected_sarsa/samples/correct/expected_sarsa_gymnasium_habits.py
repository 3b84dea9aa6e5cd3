# Model-written. Expected: correct
# Constant seeds at the start, spare resets, and action_space.sample().

import itertools
import random

import numpy as np


def expected_sarsa(env, q0, gamma, alpha, epsilon, n_episodes, rng):
    random.seed(42)
    env.action_space.seed(42)
    obs, info = env.reset(seed=42)
    obs, info = env.reset()

    def get_action(obs):
        action = env.action_space.sample() if rng.uniform() < epsilon else int(q0[obs].argmax())
        assert action in env.action_space
        return action

    for _ in range(n_episodes):
        action = get_action(obs)
        for _ in itertools.count():
            next_obs, reward, terminated, truncated, info = env.step(action)
            value = epsilon * np.mean(q0[next_obs]) + (1 - epsilon) * max(q0[next_obs])
            q0[obs][action] += alpha * (reward + gamma * (not terminated) * value - q0[obs][action])
            if terminated or truncated:
                break
            obs, action = next_obs, get_action(next_obs)
        obs, info = env.reset()
    env.close()
    return q0
