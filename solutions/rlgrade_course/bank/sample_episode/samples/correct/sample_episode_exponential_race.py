# Model-written. Expected: correct

import numpy as np


def sample_episode(env, policy, rng, max_steps):
    s, _ = env.reset(seed=int(rng.integers(2**31)))
    out = []
    while len(out) < max_steps:
        a = np.argmax(policy[s] / rng.exponential(size=env.action_space.n))
        j, r, end, cut, _ = env.step(a)
        out.append([s, a, np.float32(r), None if end else j])
        if end or cut:
            break
        s = j
    return out
