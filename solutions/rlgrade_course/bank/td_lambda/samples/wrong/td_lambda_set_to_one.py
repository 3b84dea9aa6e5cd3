# Model-written. Expected: replacing-traces
# A visit sets the trace to 1.
from collections import defaultdict


def td_lambda(episodes, v0, gamma, alpha, lam):
    V = dict(enumerate(v0))
    for episode in episodes:
        z = defaultdict(float)
        for step in episode:
            delta = step.reward + gamma * V.get(step.next_state, 0.0) - V[step.state]
            z[step.state] = 1
            for s in z:
                V[s] += alpha * delta * z[s]
                z[s] *= gamma * lam
    return V
