"""Cloned repositories, `<assignment>-<user or team>`, and the roster that says whose they are."""

from __future__ import annotations

import posixpath
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from rlgrade.classroom.cells import table_in
from rlgrade.classroom.exports.platforms.base import Export, Platform, shared_start
from rlgrade.classroom.exports.platforms.classroom50 import SCORES, listed_in
from rlgrade.classroom.roster.members import Member
from rlgrade.classroom.roster.students import ClassSubmission, Roster, Student
from rlgrade.faults import SetupError

# The folders into which GitHub Classroom and Classroom 50 clone an assignment's repositories.
_WRAPPER = re.compile(r"(.+?)(?:-submissions|_submissions_\d{4}_[\dt_]+)")


def github_members(path: Path) -> list[Member]:
    """The students of GitHub Classroom's roster."""
    rows = table_in(path, {"identifier", "github_username"}, "GitHub Classroom's roster")
    return [
        Member(x["identifier"], x["github_username"], x.get("name", ""), x.get("group_name", ""))
        for x in rows
        if x["identifier"] or x["github_username"]
    ]


def _with_scores(members: Sequence[Member], scored: Sequence[Member]) -> list[Member]:
    """The roster's students, with what a download's scores add, and any whom only those list."""
    by_user = {each.user.lower(): each for each in scored}
    found = []
    for member in members:
        if score := by_user.pop(member.user.lower(), None):
            member = replace(member, credited_with=score.credited_with, is_late=score.is_late)
        found.append(member)
    return [*found, *by_user.values()]


class _Owners:
    """The roster's students, by what a folder may be called after any start that all share."""

    def __init__(self, members: Sequence[Member]) -> None:
        self._by_account: dict[str, list[Member]] = defaultdict(list)
        self._by_name: dict[str, list[Member]] = defaultdict(list)
        for member in members:
            team = re.sub(r"[^a-z0-9_]+", "-", member.team.lower()).strip("-")
            for account in {member.user.lower(), team} - {""}:
                self._by_account[account].append(member)
            for name in {_hyphenated(member.identifier), _hyphenated(member.name)} - {""}:
                self._by_name[name].append(member)

    def of(self, owner: str) -> list[Member]:
        """A user, or a team's members; or else the one student with that identifier or name."""
        named = self._by_name.get(_hyphenated(owner), [])
        return self._by_account.get(owner) or (named if len(named) == 1 else [])


def _hyphenated(name: str) -> str:
    return re.sub(r"[\W_]+", "-", unicodedata.normalize("NFC", name).lower()).strip("-")


def _slug_of(export: Export, members: Sequence[Member]) -> str | None:
    """How the repositories' names start, or None if nothing shows these to be repositories.

    It ends in a hyphen, or is empty where the folders have just their owners' names.
    """
    entries, storage = export.entries, export.storage
    folders = {name.lower(): path for name, path in entries.items() if path.endswith("/")}
    wrapper = _WRAPPER.fullmatch(
        posixpath.basename(export.folder.rstrip("/") or storage.name).lower()
    )
    if wrapper and any(name.startswith(f"{wrapper[1]}-") for name in folders):
        return f"{wrapper[1]}-"
    owners = _Owners(members)
    slugs = Counter(
        name[: start.end()]
        for name in folders
        for start in re.finditer("^|-", name)
        if owners.of(name[start.end() :])
    )
    if slugs:
        return slugs.most_common(1)[0][0]
    clones = [name for name, path in folders.items() if ".git" in storage.entries(path)]
    if len(clones) > max(1, len(entries) / 2) and (slug := shared_start(clones, "-")):
        return slug
    return None


class GitHub(Platform):
    """GitHub Classroom and Classroom 50, which both give a folder of clones."""

    layout = "github"
    takes_roster = True

    def title(self, roster: Roster) -> str:
        return "Classroom 50" if roster.in_classroom50 else "GitHub Classroom"

    def recognises(self, export: Export) -> bool:
        return listed_in(export) is not None or _slug_of(export, export.members) is not None

    def read(self, export: Export, roster: Roster) -> None:
        """Takes each repository for a submission, with no time: a commit's can be made up."""
        entries, members = export.entries, export.members
        if (listed := listed_in(export)) is not None:
            del entries[SCORES]
            members = _with_scores(members, listed)
            roster.in_classroom50 = [member.student for member in listed]
        if (slug := _slug_of(export, members)) is None:
            slug = shared_start((x.lower() for x in entries if entries[x].endswith("/")), "-")
        owners = _Owners(members)
        authors = {
            name: owners.of(name.lower().removeprefix(slug))
            for name, path in entries.items()
            if path.endswith("/") and name.lower().startswith(slug)
        }
        # Students can write the link in scores.csv, so it never replaces a repository of their own.
        have_their_own = {member.student.key for own in authors.values() for member in own}
        others = [member for member in members if member.student.key not in have_their_own]
        for name, own in authors.items():
            partners = [member for member in others if member.credited_with == name.lower()]
            submission = ClassSubmission(name, {name: entries.pop(name)})
            if partners:
                names = "; ".join(f"{x.student.name} ({x.student.key})" for x in partners)
                submission.notes.append(f"Classroom 50 credits {name} to {names}.")
            if any(member.is_late for member in [*own, *partners]):
                submission.notes.append("Classroom 50 marks it as late.")
            students = [member.student for member in [*own, *partners]]
            if members and not students:
                submission.notes.append("Not in the roster.")
            owner = name.lower().removeprefix(slug)
            roster.add(submission, *students or [Student(owner, owner)])
        if not roster.submissions:
            raise SetupError("The export holds no repositories: it has no folders.")
        if not members:
            roster.notices.append("Students are known by their GitHub names alone: add --roster.")
