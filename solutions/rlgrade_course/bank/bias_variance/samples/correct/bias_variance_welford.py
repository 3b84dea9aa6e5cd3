# Model-written. Expected: correct
def bias_variance(estimates, truth):
    mean = m2 = 0.0
    for k, x in enumerate(estimates, start=1):
        d = x - mean
        mean += d / k
        m2 += d * (x - mean)
    bias, variance = mean - truth, m2 / len(estimates)
    print(f"bias {bias:.3f}, variance {variance:.3f}")
    return [bias, variance, bias**2 + variance]
