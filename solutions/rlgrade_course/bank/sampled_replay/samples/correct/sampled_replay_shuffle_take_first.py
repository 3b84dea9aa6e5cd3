# Model-written. Expected: correct

import numpy as np


def mc(v, ep, gamma, alpha):
    if not ep:
        return 0
    g = ep[0].reward + gamma * mc(v, ep[1:], gamma, alpha)
    v[ep[0].state] += alpha * (g - v[ep[0].state])
    return g


def td(v, ep, gamma, alpha):
    for s, _, r, j in ep:
        v[s] += alpha * (r - v[s] + (0 if j is None else gamma * v[j]))


def sampled_replay(episodes, n_states, gamma, alpha, n_draws, method, rng):
    v = np.zeros(n_states, np.float32)
    for _ in range(n_draws):
        np.random.shuffle(episodes)
        {"mc": mc, "td": td}[method](v, episodes[0], gamma, alpha)
    return v
