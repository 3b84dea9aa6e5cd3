# Model-written. Expected: correct
import numpy as np


def n_step_q(episodes, q0, gamma, alpha, n):
    Q = {pair: x for pair, x in np.ndenumerate(q0)}
    for episode in episodes:
        S, A, R, _ = zip(*episode)
        T = len(S)
        for t in range(T + n - 1):
            tau = t - n + 1
            if tau < 0:
                continue
            G = sum(r * gamma**i for i, r in enumerate(R[tau : t + 1]))
            if t + 1 < T:
                G += gamma**n * Q[S[t + 1], A[t + 1]]
            Q[S[tau], A[tau]] += alpha * (G - Q[S[tau], A[tau]])
    return Q
