"""How `certainty_equivalence` is tested."""

from __future__ import annotations

from rlgrade.authoring import Arguments, Either, Exercise, extremes
from rlgrade_course.topics.cases.common import converging, episode_groups
from rlgrade_course.topics.cases.lectures import ab, rover
from rlgrade_course.topics.cases.prediction import CUT_SHORT, ONLY_CUT_SHORT, SAME_PAIR_OFTEN
from rlgrade_course.topics.models.planning import roughly
from rlgrade_course.topics.models.prediction import Episodes, certainty_equivalence
from rlgrade_reference import prediction as reference


def model(episodes: Episodes, n_states: int, n_actions: int, gamma: float) -> Either:
    return roughly(certainty_equivalence(episodes, n_states, n_actions, gamma), gamma)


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
    model=model,
    valid=_is_solvable,
)
