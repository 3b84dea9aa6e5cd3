"""The shape that every platform has. The defaults are those of a platform without quirks."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import takewhile
from typing import NamedTuple

from rlgrade.classroom.exports.storage import Storage
from rlgrade.classroom.roster.gradebook import Gradebook, Line
from rlgrade.classroom.roster.members import Member
from rlgrade.classroom.roster.students import ClassSubmission, Layout, Roster, Student

# The path in the export, by name. A folder's ends in a slash.
Entries = dict[str, str]
# The submission that counts for each student, by their key, in the order of the grades.
Counting = Mapping[str, ClassSubmission | None]


@dataclass
class Export:
    """The top folder of an export, with what is already known of the class.

    A platform takes the `entries` that it can place out of that table. `students` has the keys of
    those whom earlier exports brought.
    """

    storage: Storage
    folder: str
    entries: Entries
    assignment: str
    gradebook: Gradebook | None
    students: Collection[str]
    members: Sequence[Member]


class Platform(ABC):
    """One kind of export: how to know it, and how to tell whose each file is."""

    layout: Layout
    # How the folder of one submission is named, which is then never taken for a wrapper.
    folder_name: re.Pattern[str] | None = None
    # Whether a list in the export says whose the work is, in place of the files' names.
    lists_authors = False
    # Whether a submission's name has a number that changes with each upload.
    numbers_uploads = False
    takes_roster = False
    # Sentences for staff: when work has no time, when the class has no due date, and when there
    # is no gradebook.
    without_times = ""
    without_due_dates = "the export holds no due dates"
    without_gradebook = ""

    def title(self, roster: Roster) -> str:
        """The platform's name, as staff know it."""
        return self.layout.capitalize()

    @abstractmethod
    def recognises(self, export: Export) -> bool:
        """Whether the export is this platform's, if it is no earlier one's in `PLATFORMS`."""

    @abstractmethod
    def read(self, export: Export, roster: Roster) -> None:
        """Moves the export's entries into the roster, as submissions with their authors."""

    def identify(self, exported: list[ClassSubmission], known: list[ClassSubmission]) -> None:
        """Mends the keys of an export's authors, given the submissions of earlier exports."""
        return

    def notes_on(self, own: list[ClassSubmission]) -> list[str]:
        """What staff should know of one student's submissions on this platform."""
        return []


class Delivery(NamedTuple):
    """One page in a platform's zip of feedback, with the keys of the students whom it is for."""

    # Its name in the zip. Empty if the zip cannot reach these students.
    name: str
    students: list[str]
    # Whether a whole group may read it, and if so whether `students` are all of that group.
    is_shared: bool = True
    are_all_known: bool = False


class GradebookPlatform(Platform):
    """A platform that also has a gradebook to fill in, and takes feedback back in a zip."""

    gradebook_description: str
    gradebook_encoding = "utf-8-sig"
    # Whether a score is cut off at full marks, since an import would skip a higher one.
    caps_scores = False
    # Sentences for staff: before an import, and on the extensions that the gradebook holds.
    import_advice = ""
    extensions_notice = ""

    @abstractmethod
    def read_gradebook(
        self, header: list[str], rows: list[list[str]], assignment: str, column: str | None
    ) -> Gradebook | None:
        """The gradebook with these titles and rows, or None if it is not this platform's."""

    @abstractmethod
    def owners(self, roster: Roster, book: Gradebook) -> Callable[[Student], list[Line]]:
        """A function from an author in this platform's export to their lines in its gradebook."""

    @abstractmethod
    def deliveries(
        self, roster: Roster, book: Gradebook | None, counting: Counting
    ) -> Iterator[Delivery]:
        """The pages of the zip of feedback. The `book` is this platform's, if there is one."""

    def left_out_notices(self, names: str, has_gradebook: bool) -> list[str]:
        """What staff are told of the students to whom the zip cannot bring all their feedback."""
        return [self._left_out(names, "a page may go to a whole group")]

    def _left_out(self, names: str, reason: str) -> str:
        return (
            f"{self.layout}-feedback.zip cannot bring these students all of their feedback, as "
            f"{reason}. Send them their own from feedback/: {names}."
        )

    def annotate(self, roster: Roster, book: Gradebook) -> None:
        """Gives the matched students the due dates and notes that their lines hold."""
        return

    def listed_times(self, book: Gradebook) -> dict[str, datetime]:
        """When each student last handed in work, by their key, if the gradebook says."""
        return {}

    def returned_columns(self, book: Gradebook) -> Sequence[int]:
        """The positions of the columns that are written back."""
        return range(len(book.head[0]))


def own_name(name: str) -> str:
    """What follows a platform's prefix in a name, made safe to use as a file's name."""
    return name.replace(":", "_") if name.strip(".") else "_"


def shared_start(names: Iterable[str], separator: str) -> str:
    """The words that all the names start with, each with its separator. A name keeps its last."""
    columns = zip(*(name.split(separator)[:-1] for name in names))
    return "".join(words[0] + separator for words in takewhile(lambda x: len(set(x)) == 1, columns))
