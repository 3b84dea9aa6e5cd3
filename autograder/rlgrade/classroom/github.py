"""GitHub Classroom: its roster, and the cloned repositories, `<assignment>-<user or team>`."""

from __future__ import annotations

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from rlgrade.classroom.cells import table_in
from rlgrade.classroom.roster import Entries, Roster, Student, Submission, shared_start
from rlgrade.classroom.storage import Storage
from rlgrade.faults import SetupError


@dataclass
class Member:
    """A row of the roster. Staff chose the `identifier`: a name, an email or a number."""

    identifier: str
    user: str
    name: str
    team: str

    @property
    def student(self) -> Student:
        email = self.identifier * ("@" in self.identifier)
        is_id = bool(email or re.fullmatch(r"\S*\d\S*", self.identifier))
        name = (self.name if is_id else self.identifier) or self.identifier or self.user
        sid = self.identifier * (not email and " " not in self.identifier)
        return Student(self.user.lower() or self.identifier, name, sid, email)

    @property
    def owners(self) -> list[str]:
        """How the names of their repositories may end."""
        team = re.sub(r"[^a-z0-9_]+", "-", self.team.lower()).strip("-")
        return list(dict.fromkeys(filter(None, [self.user.lower(), team])))


def read_members(path: Path) -> list[Member]:
    rows = table_in(path, {"identifier", "github_username"}, "GitHub Classroom's roster")
    return [
        Member(x["identifier"], x["github_username"], x.get("name", ""), x.get("group_name", ""))
        for x in rows
        if x["identifier"] or x["github_username"]
    ]


def slug_of(
    folder: str, entries: Entries, storage: Storage, members: Sequence[Member], is_sure: bool
) -> str:
    """How the repositories' names start, if these are repositories. It ends in a hyphen."""
    folders = {name.lower(): path for name, path in entries.items() if path.endswith("/")}
    wrapper = posixpath.basename(folder.rstrip("/") or storage.name).lower()
    slug = wrapper.removesuffix("submissions")
    if wrapper.endswith("-submissions") and any(name.startswith(slug) for name in folders):
        return slug
    owners = {owner for member in members for owner in member.owners}
    slugs = Counter(
        name[: hyphen.end()]
        for name in folders
        for hyphen in re.finditer("-", name)
        if name[hyphen.end() :] in owners
    )
    if slugs:
        return slugs.most_common(1)[0][0]
    clones = [name for name, path in folders.items() if ".git" in storage.entries(path)]
    if len(clones) > max(1, len(entries) / 2):
        return shared_start(clones, "-")
    return shared_start(folders, "-") if is_sure else ""


def take(roster: Roster, entries: Entries, slug: str, members: Sequence[Member]) -> None:
    """A commit's time is its author's to choose, so a submission has none."""
    by_owner = defaultdict(list)
    for member in members:
        for owner in member.owners:
            by_owner[owner].append(member.student)
    for name, path in list(entries.items()):
        if path.endswith("/") and name.lower().startswith(slug):
            owner = name.lower().removeprefix(slug)
            notes = ["Not in the roster."] * (bool(members) and not by_owner[owner])
            submission = Submission(name, {name: entries.pop(name)}, notes=notes)
            roster.add(submission, *by_owner[owner] or [Student(owner, owner)])
    if not roster.submissions:
        raise SetupError("The export holds no repositories: it has no folders.")
    if not members:
        roster.notices.append("Students are known by their GitHub names alone: add --roster.")
