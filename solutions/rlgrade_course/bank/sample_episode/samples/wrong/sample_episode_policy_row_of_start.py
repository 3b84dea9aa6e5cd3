# Model-written. Expected: unlisted
# The action probabilities are looked up once, for the start state.
from rlgrade_kit import Step


def sample_episode(env, policy, rng, max_steps):
    state, _ = env.reset()
    episode = []
    for action in rng.choice(env.action_space.n, size=max_steps, p=policy[state]):
        nxt, reward, terminated, truncated, _ = env.step(action)
        episode.append(Step(state, action, reward, None if terminated else nxt))
        if terminated or truncated:
            break
        state = nxt
    return episode
