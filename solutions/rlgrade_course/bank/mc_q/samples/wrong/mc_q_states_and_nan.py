# Model-written. Expected: first-visit-by-state, unvisited-nan
# First visits are found by state alone, and unvisited pairs are 0/0.
import numpy as np


def mc_q(episodes, n_states, n_actions, gamma):
    total = np.zeros((n_states, n_actions))
    count = np.zeros_like(total)
    for ep in episodes:
        rewards = np.array([x.reward for x in ep])
        _, firsts = np.unique([x.state for x in ep], return_index=True)
        for t in firsts:
            total[ep[t][:2]] += rewards[t:] @ gamma ** np.arange(len(ep) - t)
            count[ep[t][:2]] += 1
    return total / count
