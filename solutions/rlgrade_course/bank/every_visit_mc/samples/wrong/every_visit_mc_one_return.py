# Model-written. Expected: whole-episode-return
# All visits get the return of the whole episode.

import numpy as np


def every_visit_mc(episodes, n_states, gamma):
    data = {}
    for ep in episodes:
        score = sum(x.reward * gamma**t for t, x in enumerate(ep))
        for x in ep:
            data.setdefault(x.state, []).append(score)
    return [np.mean(data.get(s, [0])) for s in range(n_states)]
