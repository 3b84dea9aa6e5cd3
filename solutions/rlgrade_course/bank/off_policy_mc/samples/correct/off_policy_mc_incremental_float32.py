# Model-written. Expected: correct
# The incremental rule, in float32.

import numpy as np


def off_policy_mc(episodes, target, behaviour, gamma, weighted):
    V, C = np.zeros((2, len(target)), np.float32)
    for episode in episodes:
        G, W = 0.0, 1.0
        for t, (s, a, r, _) in reversed(list(enumerate(episode))):
            G, W = r + gamma * G, W * target[s, a] / behaviour[s, a]
            if any(step.state == s for step in episode[:t]):
                continue
            C[s] += W if weighted else 1
            if C[s]:
                V[s] += (W * (G - V[s]) if weighted else W * G - V[s]) / C[s]
    return V
