"""A test of draws whose chances vary from one to the next, by betting against those chances.

A bet says that an event's odds are really θ times what is claimed, or that its chance never rises
above a ceiling, as that of a best action does when ε has a floor. A bet's likelihood ratio over a
run is a martingale with mean 1, provided that each chance is settled before its draw. So, by
Ville's inequality, it reaches 1/δ with chance at most δ. The risk is shared evenly among the bets.
"""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

# The chance that right code loses any of the bets on one case.
RISK_PER_REPLAY = 2e-10
_ODDS = np.array([1.25, 1.6, 2.5, 5.0, 30.0])
_ODDS = np.concatenate([_ODDS, 1 / _ODDS])
_CEILINGS = np.array([0.992, 0.97])
_N_BETS = len(_ODDS) + len(_CEILINGS)
_NEARLY_ZERO = 1e-300

# How often each (event, its chance, whether it happened) came up.
Trials = Counter[tuple[str, float, bool]]


def lost_bet(calls: Sequence[tuple[Sequence[Trials], int]], n_events: int) -> str | None:
    """Say which event came up far too often or too seldom, or return None if none did.

    `calls` has, for each distinct call, its possible histories and the number of calls like it.
    One of those histories is the true one, so each bet is credited with the least that it wins on
    any. `n_events` bounds the number of events, and must not depend on the draws.
    """
    totals: dict[str, np.ndarray] = {}
    for histories, times in calls:
        found = list(map(_log_ratios, histories))
        for event in set().union(*found):
            least = np.min([each.get(event, np.zeros(_N_BETS)) for each in found], axis=0)
            totals[event] = totals.get(event, 0) + times * least
    event = max(sorted(totals), key=lambda each: totals[each].max(), default="")
    if not event or totals[event].max() <= math.log(n_events * _N_BETS / RISK_PER_REPLAY):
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
    """For each event, the logarithm of each bet's likelihood ratio."""
    by_event = defaultdict(list)
    for (event, chance, has_happened), count in trials.items():
        by_event[event].append((chance, has_happened, count))
    found = {}
    for event, rows in by_event.items():
        chance, has_happened, count = np.array(rows).T[:, :, None]
        by_odds = np.where(has_happened, _ODDS, 1) / (1 - chance + chance * _ODDS)
        # A ceiling changes nothing where the chance is below it.
        hit = _CEILINGS / np.maximum(chance, _CEILINGS)
        miss = (1 - _CEILINGS) / np.clip(1 - chance, _NEARLY_ZERO, 1 - _CEILINGS)
        by_ceiling = np.where(has_happened, hit, miss)
        found[event] = (count * np.log(np.hstack([by_odds, by_ceiling]))).sum(axis=0)
    return found
