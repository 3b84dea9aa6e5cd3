# Model-written. Expected: single-sweep
# `old` is V itself, so the change looks like 0 after the first sweep.
import numpy as np


def batch_mc(episodes, n_states, gamma, alpha, max_sweeps, tol):
    V = np.zeros(n_states)
    for sweep in range(max_sweeps):
        old = V
        increments = np.zeros(n_states)
        for episode in episodes:
            G = 0
            for step in reversed(episode):
                G = step.reward + gamma * G
                increments[step.state] += alpha * (G - old[step.state])
        V += increments
        if np.max(np.abs(V - old)) <= tol:
            break
    return V
