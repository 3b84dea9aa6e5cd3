# Model-written. Expected: first-visit-for-every
# A dict by state keeps one return an episode, the earliest.
import numpy as np


def every_visit_mc(episodes, n_states, gamma):
    all_returns = {s: [] for s in range(n_states)}
    for episode in episodes:
        G, returns = 0, {}
        for state, action, reward, next_state in reversed(episode):
            G = reward + gamma * G
            returns[state] = G
        for state, G in returns.items():
            all_returns[state].append(G)
    return {s: np.mean(x) if x else 0.0 for s, x in all_returns.items()}
