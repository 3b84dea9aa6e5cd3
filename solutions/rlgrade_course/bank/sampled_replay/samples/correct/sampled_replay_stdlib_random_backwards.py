# Model-written. Expected: correct
import random
from collections import defaultdict


def sampled_replay(episodes, n_states, gamma, alpha, n_draws, method, rng):
    V = defaultdict(float)
    for episode in random.choices(episodes, k=n_draws):
        if method == "td":
            for s, _, r, s2 in episode:
                V[s] += alpha * (r + gamma * V[s2] - V[s])
        else:
            G = 0
            for s, _, r, _ in reversed(episode):
                G = r + gamma * G
                V[s] += alpha * (G - V[s])
    return V
