# Model-written. Expected: correct
# One flat loop. Even a new episode's first action is chosen before the update.


def q_learning(env, q0, gamma, alpha, epsilon, n_episodes, rng):
    Q = q0.tolist()

    def choose(s):
        return rng.integers(len(Q[s])) if rng.binomial(1, epsilon) else Q[s].index(max(Q[s]))

    s, _ = env.reset()
    a, finished = choose(s), 0
    while finished < n_episodes:
        s2, r, terminated, truncated, _ = env.step(a)
        a2 = choose(s2)
        tail = max(Q[s2])
        if terminated or truncated:
            finished += 1
            s2, _ = env.reset()
            a2 = choose(s2)
        Q[s][a] += alpha * (r + (0 if terminated else gamma * tail) - Q[s][a])
        s, a = s2, a2
    return Q
