# Model-written. Expected: td-backwards
# Updates from the last step to the first.
def n_step_td(episodes, v0, gamma, alpha, n):
    V = v0
    for ep in episodes:
        for t in reversed(range(len(ep))):
            G = V[ep[t + n].state] if t + n < len(ep) else 0.0
            for step in reversed(ep[t : t + n]):
                G = step.reward + gamma * G
            V[ep[t].state] += alpha * (G - V[ep[t].state])
    return V
