"""How `semi_gradient_td` is tested."""

from __future__ import annotations

from rlgrade.authoring import Exercise, Output, extremes
from rlgrade_course.topics.cases.approximation import (
    CUT_SHORT,
    MANY_FEATURES,
    STATE_FEATURES,
    faint,
    featured_episodes,
    rover,
)
from rlgrade_course.topics.cases.common import episode_groups
from rlgrade_course.topics.models.approximation import semi_gradient_td
from rlgrade_reference import approximation as reference

EXERCISE = Exercise(
    reference.semi_gradient_td,
    16,
    [
        *episode_groups(featured_episodes),
        CUT_SHORT,
        MANY_FEATURES,
        faint(featured_episodes),
        *extremes(featured_episodes),
    ],
    {"Mars rover": rover(alpha=0.5)},
    outputs=[Output("w")],
    model=semi_gradient_td,
    types=STATE_FEATURES,
)
