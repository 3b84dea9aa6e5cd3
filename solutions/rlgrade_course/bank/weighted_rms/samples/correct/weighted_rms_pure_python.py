# Model-written. Expected: correct
import math


def weighted_rms(v, truth, weights):
    top = bottom = 0
    for x, y, w in zip(v, truth, weights):
        top += w * (x - y) ** 2
        bottom += w
    return math.sqrt(top / bottom)
