"""Adding an export to the submissions that a folder holds already. No work is dropped."""

from __future__ import annotations

import posixpath
from collections import defaultdict
from dataclasses import replace
from itertools import count

from rlgrade.classroom.exports.platforms import PLATFORMS
from rlgrade.classroom.roster.students import ClassSubmission, Roster


def joined(known: list[ClassSubmission], export: Roster) -> Roster:
    """The roster of the known submissions and an export's.

    Work that was seen before keeps its key, and so its result.
    """
    arrival = max((each.arrival for each in known), default=0) + 1
    submissions = {each.key: each for each in _not_read_anew(known, export)}
    by_name = defaultdict(list)
    for each in submissions.values():
        by_name[each.exported_as].append(each)
    seen = set()
    for new in export.submissions.values():
        versions = [each for each in by_name[new.exported_as] if have_one_author(each, new)]
        same = next((each for each in versions if _is_same_work(each, new)), None)
        for each in versions:
            # What was missing or damaged before has now been downloaded again.
            if each is not same and (each.damage or not each.parts):
                del submissions[each.key]
        if not same:
            keys = (new.key if n == 1 else f"{new.key}#{n}" for n in count(1))
            new = replace(new, key=next(k for k in keys if k not in submissions), arrival=arrival)
        elif new.parts or not same.parts:
            # Giving an old export again changes nothing, but undoing a change in place does.
            is_undone = any(v.arrival > same.arrival and v.export == new.export for v in versions)
            new = replace(new, key=same.key, arrival=arrival if is_undone else same.arrival)
            new.listed_times = same.listed_times
        else:
            new = same
        submissions[new.key] = new
        seen.add(new.key)

    layout = next((s.layout for s in submissions.values() if s.layout != "plain"), export.layout)
    roster = Roster(layout, {}, submissions, export.notices, export.in_classroom50)
    for submission in submissions.values():
        for author in submission.authors:
            roster.enrol(author, submission)
    if others := len(submissions) - len(seen):
        roster.notices.append(f"{others} submission(s) of earlier exports are kept beside these.")
    return roster


def _not_read_anew(known: list[ClassSubmission], export: Roster) -> list[ClassSubmission]:
    """The known submissions, less those whose files now have another owner, as by --layout."""
    files = {name for each in export.submissions.values() for name in file_names(each)}
    return [
        each
        for each in known
        if each.exported_as in export.submissions or not set() < file_names(each) <= files
    ]


def file_names(submission: ClassSubmission) -> set[str]:
    """The names that a submission's parts have in its export."""
    return {posixpath.basename(path.rstrip("/")) for path in submission.parts.values()}


def have_one_author(old: ClassSubmission, new: ClassSubmission) -> bool:
    """Whether two submissions of one name share an author. Mostly the name itself says so."""
    if not (old.layout == new.layout and PLATFORMS[new.layout].lists_authors):
        return True
    one, other = ({a.email.lower() or a.key for a in each.authors} for each in (old, new))
    return bool(one & other) or one == {old.exported_as}


def _is_same_work(old: ClassSubmission, new: ClassSubmission) -> bool:
    if not new.parts:
        return True  # an export that lacks the files takes none away
    content = (new.work, new.refusal, new.damage) == (old.work, old.refusal, old.damage)
    return content and old.handed_in == new.handed_in and file_names(old) == file_names(new)
