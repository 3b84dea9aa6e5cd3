# Model-written. Expected: correct

import numpy as np


def discounted_returns(rewards, gamma):
    t = np.arange(len(rewards))
    weights = np.triu(np.float32(gamma) ** np.abs(t[None, :] - t[:, None])).astype(np.float32)
    return weights @ np.array(rewards, dtype=np.float32)
