# Model-written. Expected: correct
import math


def n_step_td(episodes, v0, gamma, alpha, n):
    V = v0.copy()
    for episode in episodes:
        S, R = [episode[0].state], [0.0]
        T, t = math.inf, 0
        while True:
            if t < T:
                R.append(episode[t].reward)
                S.append(episode[t].next_state)
                if S[-1] is None:
                    T = t + 1
            tau = t - n + 1
            if tau >= 0:
                G = sum(gamma ** (i - tau - 1) * R[i] for i in range(tau + 1, min(tau + n, T) + 1))
                if tau + n < T:
                    G += gamma**n * V[S[tau + n]]
                V[S[tau]] += alpha * (G - V[S[tau]])
            if tau == T - 1:
                break
            t += 1
    return V
