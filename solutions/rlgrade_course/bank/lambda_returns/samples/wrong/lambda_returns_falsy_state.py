# Model-written. Expected: unlisted
# A move to state 0 is taken for the end of the episode.


def lambda_returns(episode, v, gamma, lam):
    out = []
    for _, _, r, j in reversed(episode):
        out.insert(0, r + gamma * (lam * out[0] + (1 - lam) * v[j]) if j else r)
    return out
