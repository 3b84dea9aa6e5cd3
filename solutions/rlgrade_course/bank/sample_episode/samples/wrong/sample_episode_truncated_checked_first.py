# Model-written. Expected: unlisted
# A step that is both terminated and truncated keeps its next_state.
from rlgrade_kit import Step


def sample_episode(env, policy, rng, max_steps):
    s, _ = env.reset()
    episode = []
    for _ in range(max_steps):
        a = rng.choice(len(policy[s]), p=policy[s])
        s2, r, terminated, truncated, _ = env.step(a)
        if truncated:
            return episode + [Step(s, a, r, s2)]
        if terminated:
            return episode + [Step(s, a, r, None)]
        episode.append(Step(s, a, r, s2))
        s = s2
    return episode
