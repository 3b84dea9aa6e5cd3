"""One way of reading an upload for one graded name, and what its author is told of it."""

from collections.abc import Sequence
from typing import NamedTuple

_LISTED = 3


class Reading(NamedTuple):
    """Which definition is run, and with how much of its file. The defaults are tried first."""

    path: str
    # Its position among the file's statements; -1 if the name is not written yet.
    definition: int = -1
    # Names are as they stood at the definition's cell, not as at the end of the file.
    at_own_cell: bool = False
    # All top-level code is run, not only what binds the function's names.
    runs_all: bool = False
    # A missing package fails when it is used, not when it is imported.
    is_lenient: bool = False
    # Where the definition is, if there were several to choose from.
    remark: str = ""
    # Statements that are slow or fail are run as far as they get, not left out.
    is_patient: bool = False
    # The other exercises that it calls are read as they were when graded themselves.
    borrows: bool = False
    # It is of a typed answer. A missing package then does nothing, as it can only be for show.
    is_typed: bool = False

    @property
    def version(self) -> tuple[str, int, bool]:
        """Which version of the student's work it takes, however much else it runs."""
        return self.path, self.definition, self.at_own_cell

    def __str__(self) -> str:
        """What its author is told; nothing if it is the only and obvious reading."""
        parts = [self.remark] if self.remark else []
        if self.at_own_cell:
            parts.append("took the names as they stood at its definition")
        if self.runs_all:
            parts.append(f"ran the rest of {self.path} first, which it needs")
        if self.is_lenient:
            parts.append("passed over the import of a missing package")
        return "; ".join(parts)


class FileNotes(NamedTuple):
    """What the author of one file is told about it."""

    syntax_errors: list[str]
    # About its imports.
    warnings: list[str]
    # About the statements that no exercise needs. They are run only if a reading runs all.
    skipped: list[str]


def summed_up(lines: Sequence[str], what: str) -> list[str]:
    """The first few distinct lines, and one that counts the rest as so many more `what`."""
    distinct = list(dict.fromkeys(lines))
    rest = len(distinct) - _LISTED
    return distinct if rest <= 1 else [*distinct[:_LISTED], f"... and {rest} more {what}."]
