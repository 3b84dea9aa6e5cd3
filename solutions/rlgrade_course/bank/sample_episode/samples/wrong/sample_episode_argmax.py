# Model-written. Expected: greedy-not-sampled
# Takes the likeliest action every time.
import numpy as np

from rlgrade_kit import Step


def sample_episode(env, policy, rng, max_steps):
    s, _ = env.reset()
    episode = []
    while len(episode) < max_steps:
        a = int(np.argmax(policy[s]))
        s2, r, terminated, truncated, _ = env.step(a)
        episode.append(Step(s, a, r, None if terminated else s2))
        if terminated or truncated:
            break
        s = s2
    return episode
