# Model-written. Expected: correct

import numpy as np


def action_values(P, R, v, gamma):
    v *= gamma
    for j, value in enumerate(v):
        R += P[:, :, j] * value
    return {s: dict(enumerate(row)) for s, row in enumerate(R.astype(np.float32))}
