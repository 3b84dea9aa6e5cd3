# Model-written. Expected: correct
import numpy as np


def sample_episode(env, policy, rng, max_steps):
    cdf = np.cumsum(policy, axis=1)
    s = env.reset()[0]
    steps = []
    for u in rng.random(max_steps):
        a = np.searchsorted(cdf[s], u * cdf[s, -1], side="right")
        s2, r, term, trunc, info = env.step(a)
        steps.append((np.int64(s), a, np.float32(r), None if term else np.int64(s2)))
        if term or trunc:
            break
        s = s2
    return steps
