# Model-written. Expected: return-leaks-across-episodes
# G is not reset between draws.
def sampled_replay(episodes, n_states, gamma, alpha, n_draws, method, rng):
    V = [0.0] * n_states
    G = 0.0
    for draw in range(n_draws):
        episode = episodes[int(rng.random() * len(episodes))]
        if method == "td":
            for s, a, r, sp in episode:
                V[s] += alpha * (r + gamma * (0 if sp is None else V[sp]) - V[s])
            continue
        for s, a, r, sp in episode[::-1]:
            G = gamma * G + r
            V[s] += alpha * (G - V[s])
    return V
