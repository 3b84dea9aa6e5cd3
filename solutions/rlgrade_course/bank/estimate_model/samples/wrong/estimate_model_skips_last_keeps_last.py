# Model-written. Expected: last-step-dropped, reward-not-mean
# Leaves out each episode's last step to avoid None, and keeps the last reward.
def estimate_model(episodes, n_states, n_actions):
    counts, P, R = {}, {}, {}
    for episode in episodes:
        for s, a, r, nxt in episode[:-1]:
            counts[s, a] = counts.get((s, a), 0) + 1
            P[s, a, nxt] = P.get((s, a, nxt), 0) + 1
            R[s, a] = r
    for key in P:
        P[key] /= counts[key[:2]]
    return counts, P, R
