# Model-written. Expected: revisit-reward-skipped
# Skipping a revisit also skips its reward and its discount.
import numpy as np


def mc_q(episodes, n_states, n_actions, gamma):
    returns = {}
    for ep in episodes:
        G = 0
        for t in range(len(ep) - 1, -1, -1):
            s, a, r, _ = ep[t]
            if any(x.state == s and x.action == a for x in ep[:t]):
                continue
            G = r + gamma * G
            returns.setdefault((s, a), []).append(G)
    return {pair: np.mean(gs) for pair, gs in returns.items()}
