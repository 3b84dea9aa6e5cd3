# Model-written. Expected: batch-online-updates
# Each update is applied at once.


def batch_td(episodes, n_states, gamma, alpha, max_sweeps, tol):
    V = dict.fromkeys([*range(n_states), None], 0.0)
    for sweep in range(max_sweeps):
        old = dict(V)
        for ep in episodes:
            for s, a, r, j in ep:
                V[s] += alpha * (r + gamma * V[j] - V[s])
        if all(abs(V[s] - old[s]) < tol for s in V):
            break
    return V
