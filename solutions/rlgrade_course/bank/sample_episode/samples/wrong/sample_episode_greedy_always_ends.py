# Model-written. Expected: greedy-not-sampled, truncation-as-terminal
# Takes the likeliest action, and always clears the last next_state.
def sample_episode(env, policy, rng, max_steps):
    best = policy.argmax(axis=1)
    s, _ = env.reset()
    steps = []
    for _ in range(max_steps):
        nxt, r, terminated, truncated, _ = env.step(best[s])
        steps.append([s, best[s], r, nxt])
        s = nxt
        if terminated or truncated:
            break
    steps[-1][3] = None
    return steps
