# Model-written. Expected: correct
def batch_mc(episodes, n_states, gamma, alpha, max_sweeps, tol):
    V = [0.0] * n_states
    for sweep in range(max_sweeps):
        change = [0.0] * n_states
        for episode in episodes:
            G = 0.0
            for step in reversed(episode):
                G = step.reward + gamma * G
                change[step.state] += alpha * (G - V[step.state])
        V = [v + c for v, c in zip(V, change)]
        if max(map(abs, change)) < tol:
            break
    return V
