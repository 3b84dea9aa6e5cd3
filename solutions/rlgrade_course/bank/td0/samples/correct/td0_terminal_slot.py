# Model-written. Expected: correct
import numpy as np


def td0(episodes, v0, gamma, alpha):
    V = np.append(v0, 0.0)  # the last entry stands for the terminal state
    N = np.zeros(len(V))
    for i in range(len(episodes)):
        for j in range(len(episodes[i])):
            s, a, r, sp = episodes[i][j]
            if sp == None:
                sp = -1
            N[s] = N[s] + 1
            if alpha == None:
                lr = 1 / N[s]
            else:
                lr = alpha
            V[s] = V[s] + lr * (r + gamma * V[sp] - V[s])
    return V
