# Model-written. Expected: correct
def action_values(P, R, v, gamma):
    return tuple(
        tuple(float(r + gamma * sum(row * v)) for r, row in zip(rewards, rows))
        for rewards, rows in zip(R, P)
    )
