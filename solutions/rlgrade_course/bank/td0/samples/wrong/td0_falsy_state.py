# Model-written. Expected: state-zero-as-terminal
# State 0 is falsy, so moving to it is treated as termination.


def td0(episodes, v0, gamma, alpha):
    n = [0] * len(v0)
    for ep in episodes:
        for s, _, r, j in ep:
            n[s] += 1
            future = v0[j] if j else 0
            v0[s] += (1 / n[s] if alpha is None else alpha) * (r + gamma * future - v0[s])
    return v0
