# Model-written. Expected: correct
import itertools
import random

from rlgrade_kit import Step


def walk(env, policy):
    s, cut = env.reset()[0], False
    while s is not None and not cut:
        [a] = random.choices(range(len(policy[s])), weights=policy[s])
        j, r, end, cut, _ = env.step(a)
        step = Step(s, a, r, None if end else j)
        yield step
        s = step.next_state


def sample_episode(env, policy, rng, max_steps):
    return list(itertools.islice(walk(env, policy), max_steps))
