"""How `gradient_mc` is tested."""

from __future__ import annotations

from functools import partial

from rlgrade.authoring import Exercise, Output, extremes
from rlgrade_course.topics.cases.approximation import (
    MANY_FEATURES,
    STATE_FEATURES,
    faint,
    featured_episodes,
    rover,
)
from rlgrade_course.topics.cases.common import episode_groups
from rlgrade_course.topics.cases.prediction import FORWARDS_OR_BACKWARDS
from rlgrade_course.topics.models.approximation import gradient_mc
from rlgrade_reference import approximation as reference

EXERCISE = Exercise(
    reference.gradient_mc,
    14,
    [
        *episode_groups(featured_episodes),
        MANY_FEATURES,
        faint(featured_episodes),
        *extremes(featured_episodes),
    ],
    {"Mars rover": rover(alpha=0.5)},
    outputs=[Output("w")],
    answers=[reference.gradient_mc, partial(reference.gradient_mc, backwards=True)],
    model=gradient_mc,
    styles=FORWARDS_OR_BACKWARDS,
    types=STATE_FEATURES,
)
