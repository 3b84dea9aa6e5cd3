# Model-written. Expected: batch-online-updates
# Each sweep is online TD(0) over the episodes.
def batch_td(episodes, n_states, gamma, alpha, max_sweeps, tol):
    V = {s: 0.0 for s in range(n_states)}
    for _ in range(max_sweeps):
        old = dict(V)
        for episode in episodes:
            for s, _, r, s2 in episode:
                V[s] += alpha * (r + gamma * V.get(s2, 0.0) - V[s])
        if all(abs(V[s] - old[s]) < tol for s in V):
            break
    return V
