# Model-written. Expected: sweeps-off-by-one
# range(1, max_sweeps) runs one sweep too few.
def batch_td(episodes, n_states, gamma, alpha, max_sweeps, tol):
    V = [0.0] * n_states
    for sweep in range(1, max_sweeps):
        new = V[:]
        for episode in episodes:
            for s, _, r, nxt in episode:
                new[s] += alpha * (r + (0.0 if nxt is None else gamma * V[nxt]) - V[s])
        moved = max(abs(a - b) for a, b in zip(new, V))
        V = new
        if moved < tol:
            break
    return V
