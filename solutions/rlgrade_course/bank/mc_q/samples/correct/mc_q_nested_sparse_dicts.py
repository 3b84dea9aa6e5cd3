# Model-written. Expected: correct
import numpy as np


def mc_q(episodes, n_states, n_actions, gamma):
    samples = {}
    for episode in episodes:
        pairs = [step[:2] for step in episode]
        for s, a in set(pairs):
            rewards = [step.reward for step in episode[pairs.index((s, a)) :]]
            samples.setdefault(s, {}).setdefault(a, []).append(np.polyval(rewards[::-1], gamma))
    return {s: {a: np.mean(g) for a, g in row.items()} for s, row in samples.items()}
