# Model-written. Expected: truncation-as-terminal, reward-not-mean
# The last step never leads anywhere, and rewards are only summed.

import numpy as np


def estimate_model(episodes, n_states, n_actions):
    N, R = np.zeros((2, n_states, n_actions))
    P = np.zeros((*N.shape, n_states))
    for ep in episodes:
        for x in ep:
            N[x.state, x.action] += 1
            R[x.state, x.action] += x.reward
        for x in ep[:-1]:
            P[x.state, x.action, x.next_state] += 1
    return N, P / N.clip(1)[:, :, None], R
