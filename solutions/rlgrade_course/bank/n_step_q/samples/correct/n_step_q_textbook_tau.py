# Model-written. Expected: correct

import numpy as np


def n_step_q(episodes, q0, gamma, alpha, n):
    Q = dict(np.ndenumerate(q0))
    for ep in episodes:
        T = len(ep)
        for t in range(T + min(n, T) - 1):
            tau = t - min(n, T) + 1
            if tau < 0:
                continue
            G = sum(gamma ** (i - tau) * ep[i].reward for i in range(tau, min(tau + n, T)))
            if tau + n < T:
                G += gamma**n * Q[ep[tau + n][:2]]
            Q[ep[tau][:2]] += alpha * (G - Q[ep[tau][:2]])
    return Q
