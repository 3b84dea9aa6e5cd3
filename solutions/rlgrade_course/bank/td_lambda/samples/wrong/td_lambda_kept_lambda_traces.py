# Model-written. Expected: traces-not-reset, trace-decay-without-gamma
# Traces persist across episodes and decay by lam alone.
import collections


def td_lambda(episodes, v0, gamma, alpha, lam):
    V, E = dict(enumerate(v0)), collections.Counter()
    for ep in episodes:
        for x in ep:
            delta = x.reward + gamma * V.get(x.next_state, 0) - V[x.state]
            E[x.state] += 1
            for s in E:
                V[s] += alpha * delta * E[s]
                E[s] *= lam
    return V
