# Model-written. Expected: correct

import numpy as np


def sample_episode(env, policy, rng, max_steps):
    cdf = policy.cumsum(1)
    states, actions, rewards = [env.reset(options=None)[0]], [], []
    for u in np.random.rand(max_steps):
        row = cdf[states[-1]]
        actions.append(int(np.searchsorted(row, u * row[-1], side="right")))
        obs, reward, *flags, info = env.step(actions[-1])
        rewards.append(reward)
        states.append(None if flags[0] else obs)
        if any(flags):
            break
    return list(zip(states, actions, rewards, states[1:]))
