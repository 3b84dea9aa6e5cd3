# Model-written. Expected: truncation-as-terminal, signed-change
# Last steps never bootstrap, and the stopping test has no abs.


def batch_td(episodes, n_states, gamma, alpha, max_sweeps, tol):
    V = [0.0] * n_states
    for _ in range(max_sweeps):
        inc = [0.0] * n_states
        for *body, last in episodes:
            for s, _, r, j in body:
                inc[s] += alpha * (r + gamma * V[j] - V[s])
            inc[last.state] += alpha * (last.reward - V[last.state])
        V = [x + d for x, d in zip(V, inc)]
        if max(inc) < tol:
            break
    return V
