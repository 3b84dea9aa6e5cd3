# Model-written. Expected: correct
import collections
import random


def sampled_replay(episodes, n_states, gamma, alpha, n_draws, method, rng):
    V = collections.defaultdict(float)
    for ep in random.choices(episodes, k=n_draws):
        g = 0
        for s, _, r, j in reversed(ep) if method == "mc" else ep:
            g = r + gamma * (g if method == "mc" else V[j])
            V[s] += alpha * (g - V[s])
    return V
