# Model-written. Expected: traces-not-reset, replacing-traces
# Traces last across episodes, and a visit sets one to 1.
def td_lambda(episodes, v0, gamma, alpha, lam):
    n = len(v0)
    V, Z = list(v0), [0.0] * n
    for episode in episodes:
        for x in episode:
            d = x.reward - V[x.state]
            if x.next_state is not None:
                d += gamma * V[x.next_state]
            Z[x.state] = 1.0
            V = [V[i] + alpha * d * Z[i] for i in range(n)]
            Z = [gamma * lam * z for z in Z]
    return V
