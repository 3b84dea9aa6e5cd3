# Model-written. Expected: correct

import numpy as np


def sampled_replay(episodes, n_states, gamma, alpha, n_draws, method, rng):
    k = len(episodes)
    order = rng.permutation(np.repeat(range(k), rng.multinomial(n_draws, [1 / k] * k)))
    v = [0.0] * n_states
    for i in order:
        for t, (s, _, r, j) in enumerate(episodes[i]):
            if method == "td":
                r += 0 if j is None else gamma * v[j]
            else:
                r = sum(gamma**d * x.reward for d, x in enumerate(episodes[i][t:]))
            v[s] += alpha * (r - v[s])
    return v
