"""How `td0` is tested."""

from __future__ import annotations

from rlgrade.authoring import Exercise, extremes
from rlgrade_course.topics.cases.common import converging, episode_groups
from rlgrade_course.topics.cases.lectures import maze, rover
from rlgrade_course.topics.cases.prediction import (
    BOTH_STEP_SIZES,
    CUT_SHORT,
    ONLY_CUT_SHORT,
    step_size_groups,
)
from rlgrade_course.topics.models.prediction import td0
from rlgrade_reference import prediction as reference

EXERCISE = Exercise(
    reference.td0,
    12,
    [
        *episode_groups(),
        CUT_SHORT,
        ONLY_CUT_SHORT,
        *step_size_groups(cut_short=0.3),
        *extremes(modes=BOTH_STEP_SIZES),
        converging(spread=2),
    ],
    {
        "Mars rover": rover(alpha=1.0),
        "Maze, episode 1": maze(1, alpha=0.5),
        "Maze, all three episodes": maze(1, 2, 3, alpha=0.5),
    },
    model=td0,
)
