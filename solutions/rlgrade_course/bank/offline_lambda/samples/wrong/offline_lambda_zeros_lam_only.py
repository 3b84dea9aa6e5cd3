# Model-written. Expected: v0-ignored, trace-decay-without-gamma
# Starts from zeros and decays traces by lam alone.
import numpy as np


def offline_lambda(episodes, v0, gamma, alpha, lam):
    V = np.zeros(len(v0))
    for episode in episodes:
        z, updates = np.zeros(len(V)), []
        for step in episode:
            z[step.state] += 1
            after = V[step.next_state] if step.next_state is not None else 0
            updates.append((step.reward + gamma * after - V[step.state]) * z)
            z *= lam
        V = V + alpha * np.sum(updates, axis=0)
    return V
