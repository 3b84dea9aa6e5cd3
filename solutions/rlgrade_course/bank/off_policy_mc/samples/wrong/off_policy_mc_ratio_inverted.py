# Model-written. Expected: ratio-inverted
# The ratio is upside down.

from collections import defaultdict

import numpy as np


def off_policy_mc(episodes, target, behaviour, gamma, weighted):
    seen = defaultdict(list)
    for episode in episodes:
        states = [step.state for step in episode]
        for s in set(states):
            t = states.index(s)
            rho = np.prod([behaviour[x, a] / target[x, a] for x, a, _, _ in episode[t:]])
            seen[s].append((rho, sum(gamma**k * step.reward for k, step in enumerate(episode[t:]))))
    V = {}
    for s, pairs in seen.items():
        divisor = sum(rho for rho, _ in pairs) if weighted else len(pairs)
        V[s] = sum(rho * g for rho, g in pairs) / divisor if divisor else 0.0
    return V
