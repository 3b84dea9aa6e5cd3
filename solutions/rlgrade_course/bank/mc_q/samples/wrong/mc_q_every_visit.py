# Model-written. Expected: every-visit-for-first
# All visits to a pair are averaged.
import collections


def mc_q(episodes, n_states, n_actions, gamma):
    total, n = collections.Counter(), collections.Counter()
    for ep in episodes:
        ret = 0
        for s, a, r, _ in reversed(ep):
            ret = r + gamma * ret
            total[s, a] += ret
            n[s, a] += 1
    return [[total[s, a] / (n[s, a] or 1) for a in range(n_actions)] for s in range(n_states)]
