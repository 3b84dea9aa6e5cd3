# Model-written. Expected: policy-ignored
# rng.choice is not given the probabilities.
def sample_episode(env, policy, rng, max_steps):
    obs, info = env.reset()
    history = []
    for t in range(max_steps):
        probs = policy[obs]
        action = rng.choice(len(probs))
        new_obs, reward, terminated, truncated, info = env.step(action)
        if terminated:
            return history + [(obs, action, reward, None)]
        history.append((obs, action, reward, new_obs))
        if truncated:
            break
        obs = new_obs
    return history
