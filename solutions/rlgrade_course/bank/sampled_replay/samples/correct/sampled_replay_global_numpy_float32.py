# Model-written. Expected: correct
import numpy as np


def sampled_replay(episodes, n_states, gamma, alpha, n_draws, method, rng):
    V = np.zeros(n_states, dtype=np.float32)
    for i in np.random.randint(0, len(episodes), size=n_draws):
        ep = episodes[i]
        for t, step in enumerate(ep):
            if method == "mc":
                target = sum(gamma**k * x.reward for k, x in enumerate(ep[t:]))
            elif step.next_state is None:
                target = step.reward
            else:
                target = step.reward + gamma * V[step.next_state]
            V[step.state] += np.float32(alpha) * (np.float32(target) - V[step.state])
    return V
