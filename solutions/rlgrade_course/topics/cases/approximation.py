"""Cases with features."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import Any

import numpy as np

from rlgrade.authoring import Arguments, Draw, Group, Table, amounts, episodes, extreme
from rlgrade_course.topics.cases import lectures

STATE_FEATURES: dict[str, Any] = {"features": Table("SD", is_amount=False), "w0": Table("D")}
PAIR_FEATURES: dict[str, Any] = {"features": Table("SAD", is_amount=False), "w0": Table("D")}


def featured(draw: Callable[..., Draw], by_pair: bool = False) -> Callable[..., Draw]:
    """`draw`, with `features` and `w0` added. The features are short, so all steps are stable."""

    def with_options(
        *positional: Any, width: tuple[int, int] = (2, 3), is_faint: bool = False, **options: Any
    ) -> Draw:
        plain, between = draw(*positional, **options), options.get("rewards_between", (-3, 3))

        def with_features(rng: Random) -> Arguments:
            drawn, n = plain(rng), rng.randint(*width)
            shape = (*drawn["q0"].shape, n) if by_pair else (len(drawn["q0"]), n)
            # With values of one sign, features of one sign keep them from cancelling out.
            least = 0.1 if between[0] * between[1] > 0 else -0.9
            features = np.reshape(amounts(rng, int(np.prod(shape)), least, 0.9), shape)
            if is_faint:
                features[..., -1] *= 0.01
            w0 = np.array(amounts(rng, n, *between)) * (not options.get("sparse"))
            return {**drawn, "features": features, "w0": w0}

        return with_features

    return with_options


def faint(draw: Callable[..., Draw]) -> Group:
    """A group in which one feature is below 0.01, and still counts."""
    return extreme("a faint feature", draw(is_faint=True, rewards_between=(1, 3)))


featured_episodes = featured(episodes)
MANY_FEATURES = Group("more features than states", featured_episodes(width=(5, 6), alpha=0.2), 2, 1)
CUT_SHORT = Group(
    "cut-short episodes",
    [featured_episodes(cut_short=0.5, length=(1, 4), unvisited=n) for n in (0, 1)],
)


def rover(**given: Any) -> Arguments:
    """The Mars rover's episodes with two features: a constant, and the state's position."""
    features = np.array([[1.0, state / 10] for state in range(7)])
    return lectures.rover(features=features, w0=np.zeros(2), **given)
