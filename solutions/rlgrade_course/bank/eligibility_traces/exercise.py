"""How `eligibility_traces` is tested."""

from __future__ import annotations

from rlgrade.authoring import Exercise, Output, episodes, extreme
from rlgrade_course.topics.cases.lectures import maze
from rlgrade_course.topics.cases.multistep import ONE_EPISODE
from rlgrade_course.topics.models.multistep import eligibility_traces
from rlgrade_reference import multistep as reference

EXERCISE = Exercise(
    reference.eligibility_traces,
    8,
    [
        *ONE_EPISODE,
        extreme("faded traces", episodes((1, 1), (5, 5), (5, 6), revisits=False, lam=0.2)),
    ],
    {"Maze, s1 s5 s1 s2 s3": maze(3, states=[0, 4, 0, 1, 2], gamma=1.0, lam=0.5)},
    outputs=[Output("e")],
    model=eligibility_traces,
)
