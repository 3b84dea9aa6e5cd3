# Model-written. Expected: terminal-bootstrap
# The end is given index -1, which reads the last state's value.
END = -1


def action_values(P, R, v, gamma):
    Q = R.copy()
    for s in range(len(v)):
        for a in range(R.shape[1]):
            successors = dict(enumerate(P[s, a]))
            successors[END] = 1 - P[s, a].sum()
            Q[s, a] += gamma * sum(p * v[t] for t, p in successors.items())
    return Q
