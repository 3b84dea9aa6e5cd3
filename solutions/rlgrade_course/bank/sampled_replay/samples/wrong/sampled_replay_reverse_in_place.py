# Model-written. Expected: unlisted
# MC reverses the stored episode, so every second draw of it runs the wrong way.
import collections


def sampled_replay(episodes, n_states, gamma, alpha, n_draws, method, rng):
    V = collections.defaultdict(float)
    for _ in range(n_draws):
        ep, G = episodes[rng.integers(len(episodes))], 0
        if method == "mc":
            ep.reverse()
        for s, _, r, j in ep:
            G = r + gamma * (V[j] if method == "td" else G)
            V[s] += alpha * (G - V[s])
    return V
