# Model-written. Expected: last-episode-never-drawn
# rng.integers already excludes its upper bound, so the last episode is never drawn.
import numpy as np


def sampled_replay(episodes, n_states, gamma, alpha, n_draws, method, rng):
    V = np.zeros(n_states)
    for _ in range(n_draws):
        episode = episodes[rng.integers(0, len(episodes) - 1)]
        if method == "mc":
            G = 0
            for s, _, r, _ in reversed(episode):
                G = r + gamma * G
                V[s] += alpha * (G - V[s])
        else:
            for s, _, r, s2 in episode:
                V[s] += alpha * (r + (gamma * V[s2] if s2 is not None else 0) - V[s])
    return V
