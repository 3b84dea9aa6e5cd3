# Model-written. Expected: reseeded-each-call
# The environment is reset with a fixed seed; only the actions vary between calls.
from rlgrade_kit import Step

SEED = 234


def sample_episode(env, policy, rng, max_steps):
    s = env.reset(seed=SEED)[0]
    out, over = [], False
    while not over and len(out) < max_steps:
        a = rng.choice(policy.shape[1], p=policy[s])
        s2, r, term, trunc, _ = env.step(a)
        out.append(Step(s, a, r, None if term else s2))
        s, over = s2, term or trunc
    return out
