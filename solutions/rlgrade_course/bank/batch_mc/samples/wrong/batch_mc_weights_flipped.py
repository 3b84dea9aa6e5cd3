# Model-written. Expected: discount-reversed
# polyval wants the highest power first, so the last reward is discounted least.
import numpy as np


def batch_mc(episodes, n_states, gamma, alpha, max_sweeps, tol):
    total, n, v = np.zeros((3, n_states))
    for episode in episodes:
        rewards = [x.reward for x in episode]
        for t, x in enumerate(episode):
            total[x.state] += np.polyval(rewards[t:], gamma)
            n[x.state] += 1
    for _ in range(max_sweeps):
        dv = alpha * (total - n * v)
        v += dv
        if abs(dv).max() < tol:
            break
    return v
