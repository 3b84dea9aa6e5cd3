"""Classroom 50's roster, and the scores.csv that its download has beside the repositories."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from rlgrade.classroom.cells import rows_under, table_in
from rlgrade.classroom.exports.platforms.base import Export
from rlgrade.classroom.roster.members import Member
from rlgrade.faults import GraderFault

SCORES = "scores.csv"
_REPOSITORY = re.compile(r"https://[^/]+/[^/]+/([^/]+)/.*")


def _members_in(rows: Iterable[Mapping[str, str]]) -> list[Member]:
    """The people of the roster, or of scores.csv, which has a row for each of their attempts."""
    members: dict[str, Member] = {}
    for row in sorted(rows, key=_is_staff):  # whoever is also a student is graded
        name = f"{row.get('first_name', '')} {row.get('last_name', '')}".strip()
        member = Member(row.get("email", ""), row["username"], name, "", is_staff=_is_staff(row))
        # A group has one repository, which its members' rows all link to.
        if link := _REPOSITORY.fullmatch(row.get("review_url", "")):
            member.credited_with = link[1].lower()
        member.is_late = row.get("late", "").lower() == "true"
        if key := member.user.lower() or member.identifier:
            members.setdefault(key, member)  # the newest attempt comes first
    return list(members.values())


def _is_staff(row: Mapping[str, str]) -> bool:
    return row.get("role", "").lower() not in ("", "student")


def listed_in(export: Export) -> list[Member] | None:
    """The students in the export's scores.csv. None if it has no such file."""
    path = export.entries.get(SCORES)
    if not path or path.endswith("/"):
        return None
    text = ""
    with suppress(GraderFault), export.storage.open(path) as file:
        text = file.read().decode("utf-8-sig", "replace").replace("\0", "")
    rows = rows_under({"username", "submission_tag"}, text)
    return None if rows is None else _members_in(rows)


def classroom50_members(path: Path) -> list[Member]:
    what = "GitHub Classroom's roster, with its column github_username, or Classroom 50's"
    return _members_in(table_in(path, {"username", "first_name", "last_name"}, what))
