# Model-written. Expected: correct


def evaluate_policy(P, R, policy, gamma, max_sweeps, tol):
    V = dict.fromkeys(range(len(P)), 0.0)
    for _ in range(max_sweeps):
        old = V
        V = {
            s: sum(
                w * (R[s][a] + gamma * sum(P[s][a][j] * old[j] for j in old))
                for a, w in enumerate(policy[s])
            )
            for s in old
        }
        if all(abs(V[s] - old[s]) < tol for s in V):
            break
    return V
