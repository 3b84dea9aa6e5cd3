# Model-written. Expected: td-backwards
# One backwards loop serves both methods, which is wrong for TD.
from collections import defaultdict


def sampled_replay(episodes, n_states, gamma, alpha, n_draws, method, rng):
    V = defaultdict(float)
    for i in rng.integers(len(episodes), size=n_draws):
        G = 0.0
        for s, _, r, nxt in reversed(episodes[i]):
            G = r + gamma * G
            target = G if method == "mc" else r + gamma * V[nxt]
            V[s] += alpha * (target - V[s])
    return V
