"""Classroom 50's roster, and the scores.csv that its download has beside the repositories."""

from __future__ import annotations

import re
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from contextlib import suppress

from rlgrade.classroom.cells import DELIMITERS, rows_in
from rlgrade.classroom.github import Member
from rlgrade.classroom.roster import Entries
from rlgrade.classroom.storage import Storage

ROSTER_COLUMNS = {"username", "first_name", "last_name"}
_SCORES = "scores.csv"
_REPOSITORY = re.compile(r"https://[^/]+/[^/]+/([^/]+)/.*")


def members_in(rows: Iterable[Mapping[str, str]]) -> list[Member]:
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


def take_scores(entries: Entries, storage: Storage) -> list[Member]:
    """Takes scores.csv out of the entries, if it is there, and returns its students."""
    if entries.get(_SCORES, "/").endswith("/"):
        return []
    with suppress(zipfile.BadZipFile, zlib.error), storage.open(entries[_SCORES]) as file:
        text = file.read().decode("utf-8-sig", "replace").replace("\0", "")
        for delimiter in DELIMITERS:
            titles, *rows = rows_in(text, delimiter) or [[]]
            if {"username", "submission_tag"} <= set(titles):
                del entries[_SCORES]
                return members_in(dict(zip(titles, row)) for row in rows)
    return []
