# Model-written. Expected: correct
# A table of chances for each episode, shared ties, and float32.

import numpy as np


def mc_control(env, q0, gamma, epsilon, n_episodes, rng):
    Q, N = q0.astype(np.float32), np.zeros(q0.shape, np.float32)
    for k in range(1, n_episodes + 1):
        eps = epsilon if epsilon is not None else 1 / k
        best = Q == Q.max(axis=1, keepdims=True)
        pi = eps / Q.shape[1] + (1 - eps) * best / best.sum(axis=1, keepdims=True)
        (s, _), steps, done = env.reset(seed=7 if k == 1 else None), [], False
        while not done:
            a = np.random.choice(Q.shape[1], p=pi[s])
            s2, r, done, _, _ = env.step(a)
            steps.append((s, a, r))
            s = s2
        G = np.float32(0)
        for t in range(len(steps) - 1, -1, -1):
            s, a, r = steps[t]
            G = np.float32(r + gamma * G)
            if all(step[:2] != (s, a) for step in steps[:t]):
                N[s, a] += 1
                Q[s, a] += (G - Q[s, a]) / N[s, a]
    return Q
