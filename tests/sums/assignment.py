"""A TA's own assignment, small enough to build and grade at once."""

import json
from pathlib import Path

from rlgrade.authoring import Assignment, Exercise, Group, Output, amounts

FOLDER = Path(__file__).parent
LENGTH = json.loads((FOLDER / "sizes.json").read_text())["length"]


def doubled(rewards):
    return [2 * reward for reward in rewards]


def negated(rewards):
    return [-reward for reward in rewards]


def draw(rng):
    return {"rewards": amounts(rng, LENGTH)}


# With one case to a group, which groups pass shows which cases were drawn.
GROUPS = [Group(f"case {number}", draw, cases=1, public=1) for number in range(8)]

ASSIGNMENT = Assignment(
    "sums",
    FOLDER,
    [Exercise(function, 50, GROUPS, outputs=[Output("G")]) for function in (doubled, negated)],
)
