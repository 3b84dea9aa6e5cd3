# Model-written. Expected: reseeded-each-call
# Seeds np.random and the environment with 0 on every call.
import numpy as np

from rlgrade_kit import Step


def sample_episode(env, policy, rng, max_steps):
    np.random.seed(0)
    state, _ = env.reset(seed=0)
    steps = []
    for _ in range(max_steps):
        action = np.random.choice(env.action_space.n, p=policy[state])
        nxt, reward, terminated, truncated, _ = env.step(action)
        steps.append(Step(state, action, reward, None if terminated else nxt))
        state = nxt
        if terminated or truncated:
            break
    return steps
