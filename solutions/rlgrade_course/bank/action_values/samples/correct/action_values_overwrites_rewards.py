# Model-written. Expected: correct
def action_values(P, R, v, gamma):
    v *= gamma
    for t in range(len(v)):
        R += P[:, :, t] * v[t]
    return R
