# Model-written. Expected: truncation-as-terminal
# Truncation and termination share one flag.

from rlgrade_kit import Step


def sample_episode(env, policy, rng, max_steps):
    s, _ = env.reset()
    ep, done = [], False
    while not done and len(ep) < max_steps:
        a = rng.choice(env.action_space.n, p=policy[s])
        j, r, term, trunc, _ = env.step(a)
        done = term or trunc
        ep.append(Step(s, a, r, None if done else j))
        s = j
    return ep
