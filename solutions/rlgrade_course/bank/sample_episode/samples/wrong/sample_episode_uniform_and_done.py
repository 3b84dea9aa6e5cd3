# Model-written. Expected: policy-ignored, truncation-as-terminal
# choice is given no probabilities, and truncation ends with None.

import numpy as np

from rlgrade_kit import Step


def sample_episode(env, policy, rng, max_steps):
    s, path = env.reset()[0], []
    for _ in range(max_steps):
        a = np.random.choice(len(policy[s]))
        j, r, term, trunc, _ = env.step(a)
        if term or trunc:
            return path + [Step(s, a, r, None)]
        path.append(Step(s, a, r, j))
        s = j
    return path
