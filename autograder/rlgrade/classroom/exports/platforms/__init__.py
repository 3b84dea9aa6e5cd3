"""The platforms. Each has one module, and the rest of rlgrade knows them by `base.py` alone."""

from __future__ import annotations

from pathlib import Path

from rlgrade.classroom.cells import text_of
from rlgrade.classroom.exports.platforms.base import GradebookPlatform, Platform
from rlgrade.classroom.exports.platforms.blackboard import Blackboard
from rlgrade.classroom.exports.platforms.brightspace import Brightspace
from rlgrade.classroom.exports.platforms.canvas import Canvas
from rlgrade.classroom.exports.platforms.classroom50 import classroom50_members
from rlgrade.classroom.exports.platforms.github import GitHub, github_members
from rlgrade.classroom.exports.platforms.gradescope import Gradescope
from rlgrade.classroom.exports.platforms.moodle import Moodle
from rlgrade.classroom.exports.platforms.plain import Plain
from rlgrade.classroom.roster.members import Member
from rlgrade.classroom.roster.students import Layout, Roster

# In the order in which they are asked whether an export is theirs.
PLATFORMS: dict[Layout, Platform] = {
    each.layout: each
    for each in (GitHub(), Gradescope(), Moodle(), Blackboard(), Brightspace(), Canvas(), Plain())
}
GRADEBOOK_PLATFORMS: dict[Layout, GradebookPlatform] = {
    layout: each
    for layout, each in sorted(PLATFORMS.items())
    if isinstance(each, GradebookPlatform)
}


def title_of(roster: Roster) -> str:
    """The name of the platform that a class's work came from."""
    return PLATFORMS[roster.layout].title(roster)


def read_members(path: Path) -> list[Member]:
    """The people in a roster of GitHub Classroom or of Classroom 50."""
    if "github_username" in text_of(path).lower():
        return github_members(path)
    return classroom50_members(path)
