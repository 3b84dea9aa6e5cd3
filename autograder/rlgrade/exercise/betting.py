"""A test of draws whose chances vary from one to the next, by betting against those chances.

A bet says that an event's odds are really θ times what is claimed. Its likelihood ratio over a
run is a martingale with mean 1, provided that each chance is settled before its draw. So, by
Ville's inequality, it reaches 1/δ with chance at most δ. The risk is shared evenly among the bets.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

# The chance that right code loses any of the bets on one case.
RISK_PER_REPLAY = 2e-10
_ODDS = np.array([1.25, 1.6, 2.5, 5.0, 30.0])
_ODDS = np.concatenate([_ODDS, 1 / _ODDS])

# How often each (event, its chance, whether it happened) came up.
Trials = Counter[tuple[str, float, bool]]


def lost_bet(calls: Sequence[tuple[Sequence[Trials], int]], n_events: int) -> str | None:
    """The event that came up far too often or too seldom, in words. `n_events` is fixed ahead.

    Each call has its possible histories, of which one is true, and the number of calls like it.
    """
    totals: dict[str, np.ndarray] = {}
    for histories, times in calls:
        found = list(map(_log_ratios, histories))
        for event in set().union(*found):
            least = np.min([each.get(event, 0 * _ODDS) for each in found], axis=0)
            totals[event] = totals.get(event, 0) + times * least
    event = max(sorted(totals), key=lambda each: totals[each].max(), default="")
    if not event or totals[event].max() <= math.log(n_events * len(_ODDS) / RISK_PER_REPLAY):
        return None
    own = [
        (chance, has_happened, count * times)
        for histories, times in calls
        for (name, chance, has_happened), count in histories[0].items()
        if name == event
    ]
    hits, due = sum(hit * n for _, hit, n in own), sum(chance * n for chance, _, n in own)
    return f"{event} {hits} times out of {sum(n for *_, n in own)}: expected about {due:.0f} times."


def _log_ratios(trials: Trials) -> dict[str, np.ndarray]:
    found: dict[str, np.ndarray] = {}
    for (event, chance, has_happened), count in trials.items():
        ratio = (_ODDS if has_happened else 1) / (1 - chance + chance * _ODDS)
        found[event] = found.get(event, 0) + count * np.log(ratio)
    return found
