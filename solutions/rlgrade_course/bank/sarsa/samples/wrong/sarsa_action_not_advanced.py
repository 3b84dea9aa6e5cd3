# Model-written. Expected: action-not-advanced
# The state moves on, but the action never does.
def sarsa(env, q0, gamma, alpha, epsilon, n_episodes, rng):
    q = q0.copy()

    def pick(state):
        return rng.integers(q.shape[1]) if rng.random() < epsilon else q[state].argmax()

    for _ in range(n_episodes):
        state, _ = env.reset()
        action, is_over = pick(state), False
        while not is_over:
            after, reward, terminated, truncated, _ = env.step(action)
            following = 0.0 if terminated else q[after, pick(after)]
            q[state, action] += alpha * (reward + gamma * following - q[state, action])
            state, is_over = after, terminated or truncated
    return q
