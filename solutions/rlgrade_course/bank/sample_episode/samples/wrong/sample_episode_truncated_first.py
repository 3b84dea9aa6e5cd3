# Model-written. Expected: unlisted
# A step that both terminates and truncates keeps its next state.

from rlgrade_kit import Step


def sample_episode(env, policy, rng, max_steps):
    s, info = env.reset()
    out = []
    for t in range(max_steps):
        a = int(rng.choice(len(policy[s]), p=policy[s]))
        j, r, terminated, truncated, info = env.step(a)
        if truncated:
            return out + [Step(s, a, r, j)]
        if terminated:
            return out + [Step(s, a, r, None)]
        out.append(Step(s, a, r, j))
        s = j
    return out
