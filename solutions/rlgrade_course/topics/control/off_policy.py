"""Parts and mistakes: importance sampling."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from rlgrade.authoring import Mistake, Undefined, part, worked

# Parts


@part
def ratio(target: float, behaviour: float) -> float:
    """One step's importance ratio, from the two policies' chances of its action."""
    return worked(target) / behaviour


@part
def ratios_from(ratios: Sequence[float], t: int) -> Sequence[float]:
    """The steps' ratios that weight the return from time t."""
    return ratios[t:]


@part
def is_weighted(weighted: bool) -> bool:
    """Whether importance sampling is weighted, and not ordinary."""
    return weighted


# Mistakes


def _inverted(right: Callable[..., Any], target: float, behaviour: float) -> Any:
    if not target:
        raise Undefined
    return right(behaviour, target)


MISTAKES = [
    Mistake(
        "ratio-inverted",
        "divides behaviour by target; the ratio is target / behaviour.",
        {ratio: _inverted},
    ),
    Mistake(
        "ratio-one-step",
        "weights a return by one step's ratio, not by the product from that step to the end.",
        {ratios_from: lambda right, ratios, t: right(ratios, t)[:1]},
    ),
    Mistake(
        "ratio-wrong-start",
        "starts the product of ratios at another step than the visit's own.",
        {ratios_from: lambda right, ratios, t: right(ratios, 0)},
        {ratios_from: lambda right, ratios, t: right(ratios, t + 1)},
    ),
    Mistake(
        "wrong-divisor",
        "has the wrong divisor, which should be the sum of the ratios if `weighted`, and else N.",
        {is_weighted: lambda right, weighted: True},
        {is_weighted: lambda right, weighted: False},
        {is_weighted: lambda right, weighted: not weighted},
    ),
]
