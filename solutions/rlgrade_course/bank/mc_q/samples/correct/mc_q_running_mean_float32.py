# Model-written. Expected: correct
import numpy as np


def mc_q(episodes, n_states, n_actions, gamma):
    Q = np.zeros((n_states, n_actions), dtype=np.float32)
    N = np.zeros((n_states, n_actions), dtype=np.float32)
    for ep in episodes:
        seen = np.zeros(Q.shape, dtype=bool)
        for t, (s, a, _, _) in enumerate(ep):
            if seen[s, a]:
                continue
            seen[s, a] = True
            G = np.float32(sum(x.reward * gamma**k for k, x in enumerate(ep[t:])))
            N[s, a] += 1
            Q[s, a] += (G - Q[s, a]) / N[s, a]
    return Q
