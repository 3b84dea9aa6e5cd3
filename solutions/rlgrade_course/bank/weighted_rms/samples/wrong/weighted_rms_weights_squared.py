# Model-written. Expected: unlisted
# The weight is inside the square.
def weighted_rms(v, truth, weights):
    squares = [(w * (x - y)) ** 2 for x, y, w in zip(v, truth, weights)]
    return (sum(squares) / sum(weights)) ** 0.5
