# Model-written. Expected: last-step-dropped
# Leaves the loop before recording the step that ends the episode.
from rlgrade_kit import Step


def sample_episode(env, policy, rng, max_steps):
    state, info = env.reset()
    episode = []
    for i in range(max_steps):
        action = rng.choice(env.action_space.n, p=policy[state])
        next_state, reward, terminated, truncated, info = env.step(action)
        if terminated or truncated:
            break
        episode.append(Step(state, action, reward, next_state))
        state = next_state
    return episode
