# Model-written. Expected: last-change-only
# Only the last state's change is tested.


def evaluate_policy(P, R, policy, gamma, max_sweeps, tol):
    V = [0.0] * len(R)
    for _ in range(max_sweeps):
        new = []
        for s in range(len(R)):
            new.append(policy[s] @ (R[s] + gamma * P[s] @ V))
            delta = abs(new[s] - V[s])
        V = new
        if delta < tol:
            break
    return V
