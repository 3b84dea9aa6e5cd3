# Model-written. Expected: correct
import numpy as np

from rlgrade_kit import Step


def sample_episode(env, policy, rng, max_steps):
    assert policy.shape == (env.observation_space.n, env.action_space.n)
    states, actions, rewards = [env.reset(options=None)[0]], [], []
    for t in range(max_steps):
        actions.append(np.random.choice(np.arange(policy.shape[1]), p=policy[states[-1]]))
        result = env.step(actions[-1])
        rewards.append(result[1])
        states.append(None if result[2] else result[0])
        if result[2] or result[3]:
            print("finished after", t + 1, "steps")
            break
    return list(map(Step, states, actions, rewards, states[1:]))
