# Model-written. Expected: gamma-ignored, last-episode-never-drawn
# No discount in either method, and randint's upper bound is one short.
import numpy as np


def sampled_replay(episodes, n_states, gamma, alpha, n_draws, method, rng):
    V = dict.fromkeys(range(n_states), 0.0)
    for _ in range(n_draws):
        ep = episodes[np.random.randint(len(episodes) - 1)]
        for t, (s, _, r, nxt) in enumerate(ep):
            target = sum(x.reward for x in ep[t:]) if method == "mc" else r + V.get(nxt, 0.0)
            V[s] += alpha * (target - V[s])
    return V
