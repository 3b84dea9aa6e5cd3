# Model-written. Expected: batch-online-updates, last-step-dropped
# Updates V within the sweep, and stops one step short in each episode.
import numpy as np


def batch_td(episodes, n_states, gamma, alpha, max_sweeps, tol):
    V = np.zeros(n_states)
    for _ in range(max_sweeps):
        start = np.array(V)
        for ep in episodes:
            for t in range(len(ep) - 1):
                s, s_next = ep[t].state, ep[t + 1].state
                V[s] += alpha * (ep[t].reward + gamma * V[s_next] - V[s])
        if np.abs(V - start).max() < tol:
            break
    return V
