# Model-written. Expected: correct
import random


def sampled_replay(episodes, n_states, gamma, alpha, n_draws, method, rng):
    dice = random.Random(int(rng.integers(2**62)))
    v = [0.0] * (n_states + 1)
    for _ in range(n_draws):
        dice.shuffle(episodes)
        if method == "mc":
            g = 0.0
            for s, _, r, _ in episodes[0][::-1]:
                g = r + gamma * g
                v[s] = (1 - alpha) * v[s] + alpha * g
        else:
            for s, _, r, nxt in episodes[0]:
                v[s] = (1 - alpha) * v[s] + alpha * (r + gamma * v[-1 if nxt is None else nxt])
    return v
