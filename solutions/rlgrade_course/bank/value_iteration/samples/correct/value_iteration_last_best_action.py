# Model-written. Expected: correct
import math


def lookahead(P, R, V, gamma, s):
    best, choice = -math.inf, None
    for a in range(len(R[s])):
        q = R[s][a] + gamma * sum(P[s][a][t] * V[t] for t in range(len(V)))
        if q >= best:
            best, choice = q, a
    return best, choice


def value_iteration(P, R, gamma, max_sweeps, tol):
    n = len(R)
    V = [0] * n
    for _ in range(max_sweeps):
        old, V = V, [lookahead(P, R, V, gamma, s)[0] for s in range(n)]
        if max(abs(x - y) for x, y in zip(old, V)) <= tol:
            break
    return V, [lookahead(P, R, V, gamma, s)[1] for s in range(n)]
