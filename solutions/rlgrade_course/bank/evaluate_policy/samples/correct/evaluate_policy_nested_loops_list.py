# Model-written. Expected: correct
def evaluate_policy(P, R, policy, gamma, max_sweeps, tol):
    nS = len(P)
    nA = len(P[0])
    values = [0.0] * nS
    sweeps = 0
    while sweeps < max_sweeps:
        old = values[:]
        delta = 0
        for s in range(nS):
            total = 0
            for a in range(nA):
                total += policy[s][a] * R[s][a]
                for s2 in range(nS):
                    total += policy[s][a] * gamma * P[s][a][s2] * old[s2]
            values[s] = total
            delta = max(delta, abs(total - old[s]))
        sweeps += 1
        if delta <= tol:
            break
    return values
