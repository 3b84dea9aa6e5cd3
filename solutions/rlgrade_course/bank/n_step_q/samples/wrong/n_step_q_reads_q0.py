# Model-written. Expected: unlisted
# The bootstrap reads the initial table in every episode.


def n_step_q(episodes, q0, gamma, alpha, n):
    Q = q0.copy()
    for ep in episodes:
        pairs = [x[:2] for x in ep]
        for t, pair in enumerate(pairs):
            G = sum(gamma**k * x.reward for k, x in enumerate(ep[t : t + n]))
            if t + n < len(ep):
                G += gamma**n * q0[pairs[t + n]]
            Q[pair] += alpha * (G - Q[pair])
    return Q
