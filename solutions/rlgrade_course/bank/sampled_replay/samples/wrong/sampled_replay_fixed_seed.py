# Model-written. Expected: reseeded-each-call
# A generator with a fixed seed is made on every call.
import random


def sampled_replay(episodes, n_states, gamma, alpha, n_draws, method, rng):
    picker, V = random.Random(42), {}
    for _ in range(n_draws):
        ep = picker.choice(episodes)
        for t, (s, _, r, j) in enumerate(ep):
            if method == "mc":
                y = sum(gamma**k * x.reward for k, x in enumerate(ep[t:]))
            else:
                y = r + gamma * V.get(j, 0)
            V[s] = (1 - alpha) * V.get(s, 0) + alpha * y
    return V
