# Model-written. Expected: gamma-ignored, transition-transposed
# No gamma, and P is indexed by the next state first.
from collections import defaultdict


def action_values(P, R, v, gamma):
    Q = defaultdict(dict)
    for s in range(len(R)):
        for a in range(len(R[0])):
            Q[s][a] = R[s][a] + sum(P[t][a][s] * v[t] for t in range(len(v)))
    return Q
