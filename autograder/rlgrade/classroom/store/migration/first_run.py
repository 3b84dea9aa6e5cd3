"""What a class run makes up for in the folder of an earlier release, once it has the export."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from rlgrade.classroom.exports.joining import file_names, have_one_author
from rlgrade.classroom.exports.platforms import GRADEBOOK_PLATFORMS, PLATFORMS
from rlgrade.classroom.exports.reading import read_roster
from rlgrade.classroom.exports.storage import open_storage
from rlgrade.classroom.roster.students import ClassSubmission
from rlgrade.classroom.store.folder import OutFolder
from rlgrade.classroom.store.kept_work import digests_of_copy, keep_work
from rlgrade.classroom.store.record import Record
from rlgrade.faults import SetupError


def recover_copies(record: Record, known: list[ClassSubmission], out: OutFolder) -> None:
    """Gives known submissions what format versions 1 and 2 lacked: a copy, and its digests."""
    if waiting := [each for each in known if each.is_only_in_export]:
        _recover_work(waiting, _what_is_left(waiting[0], record.title, out))
        _recover_work(waiting, list(record.roster.submissions.values()))
        if any(each.work and not PLATFORMS[each.layout].numbers_uploads for each in waiting):
            record.roster.notices.append(
                "This folder had no copy of the work, so its results were matched to the export "
                "by the files' names. If any of those files has been replaced, add --regrade."
            )
    for each in known:
        if each.work and not each.code and (digests := digests_of_copy(each.work, out)):
            each.code = digests.code


def _what_is_left(uncopied: ClassSubmission, title: str, out: OutFolder) -> list[ClassSubmission]:
    """What is now at the path of the export that a folder of format version 1 was made from."""
    path, found = Path(uncopied.export), []
    with suppress(SetupError, FileNotFoundError):
        storage = open_storage(path)
        found = list(read_roster(storage, title, uncopied.layout).submissions.values())
        for submission in found:
            keep_work(submission, storage, out)
    return found


def _recover_work(uncopied: list[ClassSubmission], exported: list[ClassSubmission]) -> None:
    """Gives submissions without a copy the work of their export, if this is it.

    No digest can tell. An export that lists its authors can; others only if all names are there.
    """
    by_name = {each.exported_as: each for each in exported}
    is_whole = all(each.exported_as in by_name for each in uncopied)
    for old in uncopied:
        new = by_name.get(old.exported_as)
        is_sure = is_whole or PLATFORMS[old.layout].lists_authors
        if not (new and old.is_only_in_export and is_sure):
            continue
        if file_names(new) == file_names(old) and have_one_author(old, new):
            old.work, old.refusal = new.work, new.refusal


def take_missed_times(record: Record, earlier: Record) -> None:
    """Gives the stored gradebook's times to the work that an older release left without one.

    A gradebook does not say which of several uploads its time is for, so those get none.
    """
    # Only a record that has just been migrated has this rule turned off.
    if earlier.prefers_gradable_work or not (book := record.gradebook):
        return
    for student, time in GRADEBOOK_PLATFORMS[book.system].listed_times(book).items():
        own = record.roster.work_of(student, book.system)
        if len(own) == 1 and own[0].key in earlier.roster.submissions and not own[0].listed_times:
            own[0].listed_times.append(time)


def note_unknown_exercises(record: Record, earlier: Record) -> None:
    """Tells staff if results stand although it is not known which exercises gave them."""
    if earlier.edition.own_exercises is None and record.edition.own_exercises:
        record.roster.notices.append(
            "The release that graded this folder kept no record of your own exercises. If you have "
            "changed them since its last run, add --regrade."
        )
