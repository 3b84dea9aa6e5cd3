# Model-written. Expected: correct


def offline_lambda(episodes, v0, gamma, alpha, lam):
    for ep in episodes:
        old, advantage = dict(enumerate(v0)), 0
        for s, _, r, j in ep[::-1]:
            advantage = r + gamma * old.get(j, 0) - old[s] + gamma * lam * advantage
            v0[s] += alpha * advantage
    return v0
