# Model-written. Expected: unlisted
# Goes through shuffled passes of the episodes, so draws are without replacement.
import numpy as np


def sampled_replay(episodes, n_states, gamma, alpha, n_draws, method, rng):
    v = np.zeros(n_states)
    queue = []
    for _ in range(n_draws):
        if not queue:
            queue = list(rng.permutation(len(episodes)))
        ep = episodes[queue.pop()]
        for t, (s, _, r, nxt) in enumerate(ep):
            if method == "mc":
                target = sum(gamma**k * x.reward for k, x in enumerate(ep[t:]))
            else:
                target = r if nxt is None else r + gamma * v[nxt]
            v[s] += alpha * (target - v[s])
    return v
