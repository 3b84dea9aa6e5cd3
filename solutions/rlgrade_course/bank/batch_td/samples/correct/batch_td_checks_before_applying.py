# Model-written. Expected: correct
from collections import Counter, defaultdict


def batch_td(episodes, n_states, gamma, alpha, max_sweeps, tol):
    transitions = Counter(step for episode in episodes for step in episode)
    value = defaultdict(float)
    for _ in range(max_sweeps):
        errors = defaultdict(float)
        for (s, _, r, nxt), times in transitions.items():
            errors[s] += times * (r + gamma * value[nxt] - value[s])
        if alpha * max(map(abs, errors.values()), default=0) < tol:
            break
        for s, e in errors.items():
            value[s] += alpha * e
    return value
