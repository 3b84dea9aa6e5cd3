from __future__ import annotations

from rlgrade.authoring import shown, worked
from rlgrade_course.topics import parts
from rlgrade_course.topics.hand_traces import hand_trace
from rlgrade_course.topics.models import multistep
from rlgrade_kit import Episode
from rlgrade_reference import multistep as reference


def model(episode: Episode, v: list[float], gamma: float, lam: float) -> list[float]:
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


EXERCISE = hand_trace("q9_lambda", 3, reference.lambda_returns, model)
