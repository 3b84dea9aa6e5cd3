# Model-written. Expected: correct
import math


def weighted_rms(v, truth, weights):
    total = sum(weights)
    return math.hypot(*((a - b) * math.sqrt(w / total) for a, b, w in zip(v, truth, weights) if w))
