# Model-written. Expected: unlisted
# All rows are the same list, so every state gets the last state's values.
def action_values(P, R, v, gamma):
    S, A = R.shape
    Q = [[0.0] * A] * S
    for s in range(S):
        for a in range(A):
            Q[s][a] = R[s][a] + gamma * (P[s][a] * v).sum()
    return Q
