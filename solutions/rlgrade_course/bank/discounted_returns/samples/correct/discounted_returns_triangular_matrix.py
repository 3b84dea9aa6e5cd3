# Model-written. Expected: correct
import numpy as np


def discounted_returns(rewards, gamma):
    t = np.arange(len(rewards))
    lag = t[None, :] - t[:, None]
    weights = np.triu(float(gamma) ** np.abs(lag))
    return weights @ np.asarray(rewards)
