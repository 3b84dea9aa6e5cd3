"""How `mc_control` is tested."""

from __future__ import annotations

from rlgrade.authoring import Group, Learner, long_run, plays, worlds
from rlgrade_course.topics.cases.control import EPSILON_GREEDY, ROVER_DRIVING_LEFT
from rlgrade_course.topics.models.control import mc_control
from rlgrade_reference import control as reference

EXERCISE = Learner(
    reference.mc_control,
    16,
    [
        # Working out each return by itself takes time that grows with the square of the length.
        *plays(truncates=False, longest=210),
        # Only where episodes differ in how often they take a pair does each visit's weight show.
        Group(
            "uneven revisits",
            worlds(
                (5, 5), (3, 3), (2, 2), horizon=5, rewards_between=(-3, -1), values_between=(1, 3)
            ),
            cases=3,
            public=3,
            weight=0.5,
        ),
        Group(
            "one state, two actions",
            worlds((1, 1), (2, 2), horizon=3, epsilon=0.8),
            cases=1,
            public=1,
            weight=0.5,
            repeats=80,
        ),
        Group(
            "epsilon = 1/k",
            [worlds((n, n), (2, 2), (3, 3), horizon=1, epsilon=None) for n in (2, 1)],
            cases=2,
            public=1,
            repeats=200,
        ),
        # A floor of 0.01 starts to tell at k = 100, and by 5,000 has made about 40 extra draws.
        Group(
            "many episodes with epsilon = 1/k",
            worlds((5000, 5000), (1, 1), (6, 6), horizon=1, chancy=True, epsilon=None),
            cases=1,
            public=0,
            weight=0.5,
            heavy=True,
        ),
        long_run("many states", worlds((1, 1), (180, 180)), public=0),
    ],
    ROVER_DRIVING_LEFT,
    builds_on=EPSILON_GREEDY,
    model=mc_control,
)
