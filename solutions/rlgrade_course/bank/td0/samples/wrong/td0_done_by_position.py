# Model-written. Expected: truncation-as-terminal
# The last step is always taken as terminal, whatever its next_state.
import numpy as np


def td0(episodes, v0, gamma, alpha):
    n = np.zeros(v0.size)
    for episode in episodes:
        for t, (s, _, r, nxt) in enumerate(episode):
            done = t == len(episode) - 1
            target = r if done else r + gamma * v0[nxt]
            n[s] += 1
            v0[s] += (1 / n[s] if alpha is None else alpha) * (target - v0[s])
    return v0
