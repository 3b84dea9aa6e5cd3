# Model-written. Expected: correct
import numpy as np


def lambda_returns(episode, v, gamma, lam):
    values = v[[x.state for x in episode]]
    deltas = np.array([x.reward for x in episode]) + gamma * np.append(values[1:], 0) - values
    k = np.arange(len(episode))
    weights = np.triu((gamma * lam) ** np.abs(k[None, :] - k[:, None]))
    return (values + weights @ deltas).astype(np.float32)
