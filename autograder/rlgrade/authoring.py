"""All that an assignment's `assignment.py` needs. docs/authoring.md is the guide."""

from rlgrade.exercise.chance import reseeded
from rlgrade.exercise.draws import amounts, episodes
from rlgrade.exercise.groups import Arguments, Convergence, Draw, Either, Exercise, Group
from rlgrade.exercise.extremes import extreme, extremes, long_episode, long_run, magnitudes
from rlgrade.grading.functions import Assignment
from rlgrade.exercise.parts import Change, Mistake, part
from rlgrade.exercise.working import is_showing, numbered, shown, worked
from rlgrade_kit._runtime.values.answers import Output
from rlgrade_kit._runtime.checking.distribution import Undefined
from rlgrade_kit._runtime.values.plain import Rng

__all__ = [
    "Arguments",
    "Assignment",
    "Change",
    "Convergence",
    "Draw",
    "Either",
    "Exercise",
    "Group",
    "Mistake",
    "Output",
    "Rng",
    "Undefined",
    "amounts",
    "episodes",
    "extreme",
    "extremes",
    "is_showing",
    "long_episode",
    "long_run",
    "magnitudes",
    "numbered",
    "part",
    "reseeded",
    "shown",
    "worked",
]
