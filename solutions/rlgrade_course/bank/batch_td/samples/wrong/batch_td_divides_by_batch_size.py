# Model-written. Expected: batch-mean-not-sum
# The summed increments are divided by the number of steps.
import numpy as np


def batch_td(episodes, n_states, gamma, alpha, max_sweeps, tol):
    batch = [step for episode in episodes for step in episode]
    w = np.zeros(n_states)
    for epoch in range(max_sweeps):
        grad = np.zeros(n_states)
        for s, _, r, nxt in batch:
            grad[s] += r + (gamma * w[nxt] if nxt is not None else 0) - w[s]
        update = alpha * grad / len(batch)
        w += update
        if np.abs(update).max() < tol:
            break
    return w
