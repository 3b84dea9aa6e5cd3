# Model-written. Expected: correct

import numpy as np


def lambda_returns(episode, v, gamma, lam):
    here = v[[x.state for x in episode]].astype("f4")
    delta = np.array([x.reward for x in episode], "f4") - here
    delta[:-1] += gamma * here[1:]
    A = np.eye(len(here)) - gamma * lam * np.eye(len(here), k=1)
    return here + np.linalg.solve(A.astype("f4"), delta)
