"""Brightspace's download: `<user id>-<assignment id> - <name> - <time>`, a folder or a prefix."""

from __future__ import annotations

import re
from collections import defaultdict

from rlgrade.classroom.cells import time_in
from rlgrade.classroom.exports.platforms.base import Export, Platform, own_name
from rlgrade.classroom.roster.students import ClassSubmission, Roster, Student

_NAME = re.compile(
    r"(?P<attempt>(?P<id>\d+)-\d+ - (?P<name>.+?) - (?P<time>(?:(?! - ).)*?\d{4}.*?))"
    r"(?: - (?P<file>.+))?"
)


class Brightspace(Platform):
    layout = "brightspace"
    folder_name = _NAME

    def recognises(self, export: Export) -> bool:
        return any(map(_NAME.fullmatch, export.entries))

    def read(self, export: Export, roster: Roster) -> None:
        """Takes the files of one time for a submission. That time has no zone."""
        entries = export.entries
        entries.pop("index.html", None)  # the students' comments
        matches = list(filter(None, map(_NAME.fullmatch, entries)))
        names = defaultdict(set)
        for match in matches:
            names[match["id"]].add(match["name"])
        for match in matches:
            key, name = match["attempt"], match["name"]
            if key not in roster.submissions:
                # A group's number may also be some student's.
                is_shared = len(names[match["id"]]) > 1
                student = Student(f"{match['id']}/{name}" if is_shared else match["id"], name)
                roster.add(ClassSubmission(key, {}, time_in(match["time"])), student)
            roster.submissions[key].parts[own_name(match["file"] or "work")] = entries.pop(match[0])
