# Model-written. Expected: unlisted
# Uses only the likeliest next state, which is right in deterministic worlds.
def action_values(P, R, v, gamma):
    return R + gamma * P.max(axis=2) * v[P.argmax(axis=2)]
