# Model-written. Expected: correct
import numpy as np


def weighted_rms(v, truth, weights):
    v -= truth
    w = np.asarray(weights, dtype=np.float32)
    return np.linalg.norm(np.sqrt(w / w.sum()) * v.astype(np.float32))
