# Model-written. Expected: unlisted
# Episodes are drawn without replacement until the deck runs out.

import numpy as np


def sampled_replay(episodes, n_states, gamma, alpha, n_draws, method, rng):
    deck, V = [], np.zeros(n_states)
    for _ in range(n_draws):
        deck = deck or list(rng.permutation(len(episodes)))
        ep = episodes[deck.pop()]
        if method == "td":
            for s, _, r, j in ep:
                V[s] += alpha * (r - V[s] + (0 if j is None else gamma * V[j]))
        else:
            G = 0
            for s, _, r, _ in reversed(ep):
                G = r + gamma * G
                V[s] += alpha * (G - V[s])
    return V
