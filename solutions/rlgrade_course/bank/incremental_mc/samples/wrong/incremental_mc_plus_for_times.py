# Model-written. Expected: gamma-added
# The recursion has gamma + G where gamma * G belongs.
def incremental_mc(episodes, v0, gamma, alpha):
    hits = [0] * len(v0)
    for episode in episodes:
        ret = 0
        for state, _, reward, _ in episode[::-1]:
            ret = reward + gamma + ret
            hits[state] += 1
            size = 1 / hits[state] if alpha is None else alpha
            v0[state] += size * (ret - v0[state])
    return v0
