# Model-written. Expected: correct
from rlgrade_kit import Step


def sample_episode(env, policy, rng, max_steps):
    state, _ = env.reset()
    episode = []
    for _ in range(max_steps):
        action = int(rng.choice(env.action_space.n, p=policy[state]))
        nxt, reward, terminated, truncated, _ = env.step(action)
        episode.append(Step(state, action, reward, None if terminated else nxt))
        if terminated or truncated:
            break
        state = nxt
    return episode
