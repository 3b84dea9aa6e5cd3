# Model-written. Expected: correct
def batch_mc(episodes, n_states, gamma, alpha, max_sweeps, tol):
    returns = {}
    for episode in episodes:
        for t, step in enumerate(episode):
            g = sum(x.reward * gamma**k for k, x in enumerate(episode[t:]))
            returns.setdefault(step.state, []).append(g)
    V = {s: 0.0 for s in returns}
    for _ in range(max_sweeps):
        update = {s: alpha * sum(g - V[s] for g in gs) for s, gs in returns.items()}
        if all(abs(u) < tol for u in update.values()):
            break
        V = {s: V[s] + update[s] for s in V}
    return V
