"""Telling apart two people who have one email."""

from __future__ import annotations

from collections import defaultdict

from rlgrade.classroom.roster import Student, Submission


def tell_apart(exported: list[Submission], known: list[Submission]) -> None:
    """Gives each author with an email a key of their own: the one that they had, if any."""
    earlier, now = _by_email(known), _by_email(exported)
    for email, entries in now.items():
        before = earlier[email]
        is_shared = any(not _is_same(entries[0][1], author) for _, author in entries)
        people = [author for _, author in before]
        for name, author in entries:
            alike = [each for each in people if _is_same(each, author)]
            if not is_shared:  # a name or number may have been corrected
                alike += [each for then, each in before if then == name]
            if alike:
                author.key = alike[0].key
            elif is_shared or people:
                author.key = f"{email}/{author.sid or author.name}"
            people.append(author)


def _by_email(submissions: list[Submission]) -> dict[str, list[tuple[str, Student]]]:
    """Each author with the name of their submission."""
    found = defaultdict(list)
    for submission in (each for each in submissions if each.layout == "gradescope"):
        for author in (each for each in submission.authors if each.email):
            found[author.email.lower()].append((submission.exported_as, author))
    return found


def _is_same(one: Student, other: Student) -> bool:
    if one.sid and other.sid:
        return one.sid.casefold().lstrip("0") == other.sid.casefold().lstrip("0")
    return one.name.casefold() == other.name.casefold()
