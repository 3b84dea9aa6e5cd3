# Model-written. Expected: policy-ignored, steps-off-by-one
# Draws actions uniformly, and <= allows one step more than max_steps.
from rlgrade_kit import Step


def sample_episode(env, policy, rng, max_steps):
    s, _ = env.reset()
    episode = []
    while len(episode) <= max_steps:
        a = int(rng.integers(env.action_space.n))
        s2, r, terminated, truncated, _ = env.step(a)
        episode.append(Step(s, a, r, None if terminated else s2))
        if terminated or truncated:
            break
        s = s2
    return episode
