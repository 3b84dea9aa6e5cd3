# Model-written. Expected: correct
import math

import numpy as np


def action_values(P, R, v, gamma):
    return {pair: r + gamma * math.fsum(P[pair] * v) for pair, r in np.ndenumerate(R)}
