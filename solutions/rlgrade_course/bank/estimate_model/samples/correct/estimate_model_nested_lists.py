# Model-written. Expected: correct
def estimate_model(episodes, n_states, n_actions):
    counts = [[0] * n_actions for _ in range(n_states)]
    R = [[0.0] * n_actions for _ in range(n_states)]
    P = [[[0.0] * n_states for _ in range(n_actions)] for _ in range(n_states)]
    for episode in episodes:
        for s, a, r, nxt in episode:
            counts[s][a] += 1
            w = 1 / counts[s][a]
            R[s][a] += w * (r - R[s][a])
            P[s][a] = [p + w * ((j == nxt) - p) for j, p in enumerate(P[s][a])]
    return [counts, P, R]
