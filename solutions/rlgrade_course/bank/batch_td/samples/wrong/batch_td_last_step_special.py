# Model-written. Expected: truncation-as-terminal
# The last step never bootstraps, even in a cut-short episode.
def batch_td(episodes, n_states, gamma, alpha, max_sweeps, tol):
    v = [0.0] * n_states
    for _ in range(max_sweeps):
        errors = [0.0] * n_states
        for *body, last in episodes:
            for s, _, r, nxt in body:
                errors[s] += r + gamma * v[nxt] - v[s]
            errors[last.state] += last.reward - v[last.state]
        v = [x + alpha * e for x, e in zip(v, errors)]
        if alpha * max(abs(e) for e in errors) < tol:
            break
    return v
