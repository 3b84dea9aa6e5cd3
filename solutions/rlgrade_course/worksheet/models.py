"""The hand traces from the course's parts, and the mistakes that can be made on paper."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from rlgrade.authoring import Mistake, part, shown, worked
from rlgrade_course.mistakes import CATALOGUE
from rlgrade_course.models import multistep, parts, prediction
from rlgrade_course.models.common import set_value, td_target, transitions_of
from rlgrade_kit import Episode
from rlgrade_kit.worksheet.variants import Action

Episodes = Sequence[Episode]


@part
def averages_returns(is_monte_carlo: bool) -> bool:
    """Whether values are means of the seen returns, and not those of the fitted model."""
    return is_monte_carlo


def certainty_equivalence(episodes: Episodes, n_states: int, gamma: float) -> Any:
    if averages_returns(False):
        return prediction.every_visit_mc(episodes, n_states, gamma)
    return prediction.certainty_equivalence(episodes, n_states, 1, gamma)


def batch_mc_limit(episodes: Episodes, n_states: int, gamma: float) -> Any:
    return _batch_limit(episodes, n_states, gamma, is_monte_carlo=True)


def batch_td_limit(episodes: Episodes, n_states: int, gamma: float) -> Any:
    return _batch_limit(episodes, n_states, gamma, is_monte_carlo=False)


def _batch_limit(episodes: Episodes, n_states: int, gamma: float, is_monte_carlo: bool) -> Any:
    """Each value is the mean of its targets. All episodes end in one state, which comes first."""
    if averages_returns(is_monte_carlo):
        return prediction.every_visit_mc(episodes, n_states, gamma)
    v, gamma = [0.0] * n_states, parts.discount(gamma)
    moves = [move for episode in episodes for move in transitions_of(episode)]
    for state in sorted(range(n_states), key=lambda each: each != episodes[0][-1].state):
        targets = [td_target(s, after, gamma, v) for _, s, after in moves if s.state == state]
        set_value(v, state, parts.mean_return(targets, len(episodes)))
    return v


def td0(episodes: Episodes, v: list[float], gamma: float, alpha: float) -> Any:
    return prediction.td0(episodes, np.array(v), gamma, alpha)


def n_step_returns(episode: Episode, v: list[float], gamma: float, n: int) -> list[float]:
    gamma = parts.discount(gamma)
    targets = [multistep.n_step_target(episode, t, n, gamma, v) for t in range(len(episode))]
    return [shown("G", t, g) for t, g in enumerate(parts.credited(targets))]


def lambda_returns(episode: Episode, v: list[float], gamma: float, lam: float) -> list[float]:
    """On paper, each n-step return is written down before it is weighted."""
    gamma, returns = parts.discount(gamma), []
    for t in range(len(episode)):
        *shorter, full = (
            shown(f"{n}-step G", t, multistep.n_step_target(episode, t, n, gamma, v))
            for n in range(1, len(episode) - t + 1)
        )
        terms = [worked((1 - lam) * lam**k) * g for k, g in enumerate(shorter)]
        returns.append(
            shown("G", t, sum([*terms, parts.full_return_weight(lam, len(shorter)) * full]))
        )
    return parts.credited(returns)


def traces(states: list[int], n_states: int, gamma: float, lam: float) -> list[float]:
    """As plain floats γ and λ show in the working as their product, which is worked out once."""
    return multistep.eligibility_traces(states, n_states, float(gamma), float(lam))


def sweep(actions: Sequence[Sequence[Action]], start: list[float], gamma: float) -> list[float]:
    v, gamma = list(start), parts.discount(gamma)
    reads = parts.backup_reads(v)
    for state, choices in enumerate(actions):
        q = []
        for action, (reward, next_states) in enumerate(choices):
            total = sum(worked(reads[each]) for each in next_states)
            following = total / len(next_states) if len(next_states) > 1 else total
            q.append(shown("Q", (state, action), parts.backup(reward, gamma, following)))
        set_value(v, state, max(q))
    return v


# With so few numbers to go by, these would be named only by coincidence.
_ONLY_IN_CODE = (
    "prefix-by-episode-number",
    "integer-array",
    "unvisited-nan",
    "count-off-by-one",
    "signed-change",
    "single-sweep",
)

MISTAKES = (
    *(mistake for mistake in CATALOGUE if mistake.id not in _ONLY_IN_CODE),
    Mistake(
        "returns-for-model",
        "averages the seen returns, as Monte Carlo does, where it should solve the fitted model.",
        {averages_returns: lambda right, _: True},
    ),
    Mistake(
        "model-for-returns",
        "solves the fitted model, as batch TD does, where it should average the seen returns.",
        {averages_returns: lambda right, _: False},
    ),
)
