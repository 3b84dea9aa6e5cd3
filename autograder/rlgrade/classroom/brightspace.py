"""Brightspace's download: `<user id>-<assignment id> - <name> - <time>`, a folder or a prefix."""

from __future__ import annotations

import re
from collections import defaultdict

from rlgrade.classroom.cells import time_in
from rlgrade.classroom.roster import Entries, Roster, Student, Submission, own_name

NAME = re.compile(
    r"(?P<attempt>(?P<id>\d+)-\d+ - (?P<name>.+?) - (?P<time>(?:(?! - ).)*?\d{4}.*?))"
    r"(?: - (?P<file>.+))?"
)


def take(roster: Roster, entries: Entries) -> None:
    """The files of one time are a submission. That time has no zone."""
    entries.pop("index.html", None)  # the students' comments
    matches = list(filter(None, map(NAME.fullmatch, entries)))
    names = defaultdict(set)
    for match in matches:
        names[match["id"]].add(match["name"])
    for match in matches:
        key, name = match["attempt"], match["name"]
        if key not in roster.submissions:
            # A group's number may also be some student's.
            student = Student(match["id"] + f"/{name}" * (len(names[match["id"]]) > 1), name)
            roster.add(Submission(key, {}, time_in(match["time"])), student)
        roster.submissions[key].parts[own_name(match["file"] or "work")] = entries.pop(match[0])
