# Model-written. Expected: unlisted
# One uniform number is reused for every action of the episode.

from rlgrade_kit import Step


def sample_episode(env, policy, rng, max_steps):
    u, s, ep = rng.random(), env.reset()[0], []
    for _ in range(max_steps):
        a = int((policy[s].cumsum()[:-1] <= u).sum())
        j, r, end, cut, _ = env.step(a)
        ep.append(Step(s, a, r, None if end else j))
        if end or cut:
            break
        s = j
    return ep
