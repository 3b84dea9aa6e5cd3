# Model-written. Expected: truncation-as-terminal
# terminated and truncated are merged into one flag that clears next_state.
from rlgrade_kit import Step


def sample_episode(env, policy, rng, max_steps):
    state, _ = env.reset()
    episode = []
    for _ in range(max_steps):
        action = rng.choice(len(policy[state]), p=policy[state])
        next_state, reward, terminated, truncated, _ = env.step(action)
        done = terminated or truncated
        episode.append(Step(state, action, reward, None if done else next_state))
        if done:
            break
        state = next_state
    return episode
