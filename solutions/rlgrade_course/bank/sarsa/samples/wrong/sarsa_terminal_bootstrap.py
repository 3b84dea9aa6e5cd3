# Model-written. Expected: terminal-bootstrap
# The terminal row is taken to be 0.

import itertools
import random


def sarsa(env, q0, gamma, alpha, epsilon, n_episodes, rng):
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
            next_action = get_action(next_obs)
            value = q0[next_obs][next_action]
            q0[obs][action] += alpha * (reward + gamma * value - q0[obs][action])
            if terminated or truncated:
                break
            obs, action = next_obs, next_action
        obs, info = env.reset()
    env.close()
    return q0
