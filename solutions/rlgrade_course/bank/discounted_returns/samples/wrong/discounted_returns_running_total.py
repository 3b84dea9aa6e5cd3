# Model-written. Expected: past-rewards-summed
# Each entry totals the discounted rewards so far.
import numpy as np


def discounted_returns(rewards, gamma):
    return np.cumsum([gamma**t * r for t, r in enumerate(rewards)])
