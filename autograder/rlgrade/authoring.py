"""All that an assignment's `assignment.py` needs. docs/authoring.md is the guide."""

from rlgrade.grading.chance import reseeded
from rlgrade.grading.draws import amounts, episodes
from rlgrade.grading.exercise import Arguments, Convergence, Draw, Either, Exercise, Group
from rlgrade.grading.extremes import extreme, extremes, long_episode, long_run, magnitudes
from rlgrade.grading.functions import Assignment
from rlgrade.grading.parts import Change, Mistake, part
from rlgrade.grading.working import is_showing, numbered, shown, worked
from rlgrade_kit.checking.answers import Output
from rlgrade_kit.checking.laws import Undefined
from rlgrade_kit.running.wire import Rng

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
