"""How `certainty_equivalence` is tested."""

from __future__ import annotations

from rlgrade.authoring import Arguments, Exercise, extremes
from rlgrade_course.topics.cases.common import converging, episode_groups
from rlgrade_course.topics.cases.lectures import ab, rover
from rlgrade_course.topics.cases.prediction import CUT_SHORT, ONLY_CUT_SHORT, SAME_PAIR_OFTEN
from rlgrade_course.topics.models.prediction import certainty_equivalence
from rlgrade_reference import prediction as reference


def _is_solvable(arguments: Arguments) -> bool:
    ends = all(episode[-1].next_state is None for episode in arguments["episodes"])
    return bool(ends or arguments["gamma"] <= 0.95)


EXERCISE = Exercise(
    reference.certainty_equivalence,
    10,
    [
        *(group for group in episode_groups() if group.name != "gamma = 1"),
        SAME_PAIR_OFTEN,
        CUT_SHORT,
        ONLY_CUT_SHORT,
        *extremes(modes=[{"gamma": 0.95}], may_iterate=True),
        converging(),
    ],
    {"Mars rover, gamma = 0.9": rover(gamma=0.9), "AB": ab()},
    builds_on=["estimate_model"],
    tolerance=1e-4,
    model=certainty_equivalence,
    valid=_is_solvable,
)
