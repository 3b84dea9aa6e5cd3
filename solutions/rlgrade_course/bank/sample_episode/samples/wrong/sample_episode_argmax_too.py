# Model-written. Expected: greedy-not-sampled
# The likeliest action is always taken.


def sample_episode(env, policy, rng, max_steps):
    actions, state, steps = policy.argmax(1), env.reset()[0], []
    for _ in range(max_steps):
        obs, r, end, cut, _ = env.step(actions[state])
        steps.append((state, actions[state], r, None if end else obs))
        state = obs
        if end or cut:
            break
    return steps
