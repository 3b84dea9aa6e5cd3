# Model-written. Expected: correct
import random
from itertools import islice


def rollout(env, policy):
    s, _ = env.reset()
    while True:
        (a,) = random.choices(range(len(policy[s])), weights=policy[s])
        s2, r, terminated, truncated, _ = env.step(a)
        yield [s, a, r, None if terminated else s2]
        if terminated or truncated:
            return
        s = s2


def sample_episode(env, policy, rng, max_steps):
    return list(islice(rollout(env, policy), max_steps))
