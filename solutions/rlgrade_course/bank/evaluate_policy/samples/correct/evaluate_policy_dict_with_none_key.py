# Model-written. Expected: correct
def outcomes(P, s, a):
    pairs = [(t, p) for t, p in enumerate(P[s, a]) if p > 0]
    return pairs + [(None, 1 - sum(p for _, p in pairs))]


def evaluate_policy(P, R, policy, gamma, max_sweeps, tol):
    states, moves = range(R.shape[0]), range(R.shape[1])
    V = dict.fromkeys([*states, None], 0.0)
    for _ in range(max_sweeps):
        W = {None: 0.0}
        for s in states:
            W[s] = sum(
                policy[s, a] * p * (R[s, a] + gamma * V[t])
                for a in moves
                for t, p in outcomes(P, s, a)
            )
        done = all(abs(W[s] - V[s]) < tol for s in states)
        V = W
        if done:
            break
    return V
