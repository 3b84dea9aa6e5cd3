# Model-written. Expected: terminal-bootstrap
# The terminal observation is kept as next_state, so learners would bootstrap from it.
from rlgrade_kit import Step


def sample_episode(env, policy, rng, max_steps):
    s, _ = env.reset()
    episode = []
    for _ in range(max_steps):
        a = int((rng.random() >= policy[s].cumsum()[:-1]).sum())
        s2, r, *flags, _ = env.step(a)
        episode.append(Step(s, a, r, s2))
        if any(flags):
            break
        s = s2
    return episode
