# Model-written. Expected: correct
import numpy as np


def batch_td(episodes, n_states, gamma, alpha, max_sweeps, tol):
    V = np.zeros(n_states)
    sweep = 0
    biggest = float("inf")
    while sweep < max_sweeps and biggest > tol:
        old = V.copy()
        for episode in episodes:
            for s, a, r, s_prime in episode:
                bootstrap = old[s_prime] if s_prime is not None else 0
                V[s] += alpha * (r + gamma * bootstrap - old[s])
        biggest = np.max(np.abs(V - old))
        sweep += 1
        print("sweep", sweep, "change", biggest)
    return V
