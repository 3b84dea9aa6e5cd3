# Model-written. Expected: truncated-ignored
# The fourth value of a step is thrown away.


def sample_episode(env, policy, rng, max_steps):
    steps, (state, _) = [], env.reset()
    while state is not None and len(steps) < max_steps:
        action = rng.choice(len(policy[state]), p=policy[state])
        reached, reward, terminated, _, _ = env.step(action)
        steps.append((state, action, reward, None if terminated else reached))
        state = steps[-1][3]
    return steps
