# Model-written. Expected: batch-mean-not-sum
# Each state's errors are averaged rather than summed.
import numpy as np


def batch_mc(episodes, n_states, gamma, alpha, max_sweeps, tol):
    targets = [[] for _ in range(n_states)]
    for episode in episodes:
        g = 0.0
        for step in episode[::-1]:
            g = step.reward + gamma * g
            targets[step.state].append(g)
    v = np.zeros(n_states)
    for _ in range(max_sweeps):
        change = [alpha * (np.mean(gs) - x) if gs else 0.0 for gs, x in zip(targets, v)]
        v += change
        if max(map(abs, change)) < tol:
            break
    return v
