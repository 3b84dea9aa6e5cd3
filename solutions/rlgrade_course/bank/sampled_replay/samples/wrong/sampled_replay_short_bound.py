# Model-written. Expected: last-episode-never-drawn
# The upper bound of integers is already exclusive.
import collections


def sampled_replay(episodes, n_states, gamma, alpha, n_draws, method, rng):
    v = collections.defaultdict(float)
    for i in rng.integers(0, max(1, len(episodes) - 1), n_draws):
        g = 0
        for s, _, r, j in episodes[i][:: -1 if method == "mc" else 1]:
            g = r + gamma * (g if method == "mc" else v[j])
            v[s] += alpha * (g - v[s])
    return v
