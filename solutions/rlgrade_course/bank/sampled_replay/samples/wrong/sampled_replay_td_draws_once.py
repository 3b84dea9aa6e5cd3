# Model-written. Expected: unlisted
# In TD mode one episode is drawn, and replayed every time.


def sampled_replay(episodes, n_states, gamma, alpha, n_draws, method, rng):
    v = [0.0] * n_states
    picks = rng.integers(len(episodes), size=n_draws)
    for episode in (episodes[picks[0 if method == "td" else i]] for i in range(n_draws)):
        for t, (s, _, r, s2) in enumerate(episode):
            if method == "td":
                target = r if s2 is None else r + gamma * v[s2]
            else:
                target = sum(gamma**k * step.reward for k, step in enumerate(episode[t:]))
            v[s] += alpha * (target - v[s])
    return v
