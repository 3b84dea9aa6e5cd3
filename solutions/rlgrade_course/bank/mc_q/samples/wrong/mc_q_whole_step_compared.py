# Model-written. Expected: first-visit-by-step
# A revisit counts as new if its reward or next state differs.

import numpy as np


def mc_q(episodes, n_states, n_actions, gamma):
    Q, N = np.zeros((2, n_states, n_actions))
    for ep in episodes:
        G = 0
        for t, x in reversed(list(enumerate(ep))):
            G = x.reward + gamma * G
            if x not in ep[:t]:
                N[x[:2]] += 1
                Q[x[:2]] += (G - Q[x[:2]]) / N[x[:2]]
    return Q
