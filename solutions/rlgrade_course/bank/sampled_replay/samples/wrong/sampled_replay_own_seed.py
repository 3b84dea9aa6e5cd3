# Model-written. Expected: reseeded-each-call
# Replaces rng with a generator seeded with 42.
import numpy as np


def targets(episode, v, gamma, method):
    for t, (s, _, r, nxt) in enumerate(episode):
        if method == "mc":
            yield s, sum(gamma**k * x.reward for k, x in enumerate(episode[t:]))
        else:
            yield s, r if nxt is None else r + gamma * v[nxt]


def sampled_replay(episodes, n_states, gamma, alpha, n_draws, method, rng):
    rng = np.random.default_rng(42)
    v = [0.0] * n_states
    for i in rng.choice(len(episodes), n_draws):
        for s, target in targets(episodes[i], v, gamma, method):
            v[s] += alpha * (target - v[s])
    return v
