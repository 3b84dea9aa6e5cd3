# Model-written. Expected: correct
# All steps at once, in float32, with an inverse.

import numpy as np


def lstd(episodes, features, gamma, ridge):
    steps = sum(episodes, [])
    table = np.vstack([features, 0 * features[0]]).astype(np.float32)
    X = table[[step.state for step in steps]]
    X2 = table[[-1 if step.next_state is None else step.next_state for step in steps]]
    A = X.T @ (X - np.float32(gamma) * X2) + ridge * np.eye(X.shape[1], dtype=np.float32)
    return np.linalg.inv(A) @ (X.T @ np.array([step.reward for step in steps], np.float32))
