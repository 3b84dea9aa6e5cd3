# Model-written. Expected: terminal-bootstrap
# TD reads the state's own value after termination.
import random

import numpy as np


def sampled_replay(episodes, n_states, gamma, alpha, n_draws, method, rng):
    v = np.zeros(n_states)
    for _ in range(n_draws):
        ep = random.choice(episodes)
        for t, step in enumerate(ep):
            if method == "td":
                nxt = ep[min(t + 1, len(ep) - 1)].state
                target = step.reward + gamma * v[nxt]
            else:
                target = sum(gamma**k * x.reward for k, x in enumerate(ep[t:]))
            v[step.state] += alpha * (target - v[step.state])
    return v
