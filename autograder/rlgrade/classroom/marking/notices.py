"""What `rlgrade mark` says of the rows that replaced something, or that it did not take."""

from __future__ import annotations

from enum import Enum

from rlgrade.classroom.marking.merging import Change, Merged
from rlgrade.classroom.marking.sheets import MarkAndComment, SheetRow
from rlgrade.classroom.store.adjustments import Mark
from rlgrade.judge.results import printable

_MAX_LISTED = 10
_UNSEEN = (Change.CONFLICT, Change.CORRECTED_SINCE)


class _Heading(Enum):
    """What a row did. The lists are printed in this order."""

    MARK_REPLACED = "These marks were replaced. The marking page still lists the earlier ones:"
    MARK_EMPTIED = "These marks were emptied, so the answers are unmarked again:"
    COMMENT_REPLACED = "These comments replaced one that their sheet had not seen:"
    MARK_HELD_BACK = (
        "Not taken again: these marks were changed after an earlier import. The stored marks and "
        "their comments stay, unless you add --replace:"
    )
    COMMENT_HELD_BACK = (
        "These comments were changed after an earlier import. The stored comments stay, unless you "
        "add --replace:"
    )
    MARK_STAYS = (
        "These rows have no new mark, so the stored marks stay. To change one back or to empty it, "
        "use the present page or sheet in marking/:"
    )
    COMMENT_STAYS = "These rows have no new comment, so the stored comments stay:"


class MarkNotices:
    """Collects a line for each mark or comment that is replaced unseen, emptied or held back."""

    def __init__(self, replace: bool) -> None:
        self._replace = replace
        self._listed: dict[_Heading, list[str]] = {heading: [] for heading in _Heading}
        self._has_own_conflict = False
        self._left_to_others = 0
        self.conflicts: list[str] = []

    def add(
        self,
        row: SheetRow,
        result: Merged,
        present: MarkAndComment,
        mark: Mark | None,
        is_stored: bool,
    ) -> None:
        """Files a row under what it did.

        `mark` is the answer's latest, and `present` is that mark as scaled now. It `is_stored`
        unless this same command has taken it.
        """
        typed, kept = row.assessment, result.assessment
        holder = "the stored" if is_stored else "another row's"
        source = f" from {mark.sheet}" if mark and mark.sheet else ""
        start = f"  {row.student}, {row.question}: {row.sheet.name} gives"
        marks = printable(f"{start} {typed}, against {holder} {present}{source}.")
        comments = printable(f"{start} {typed.quoted}, against {holder} {present.quoted}.")
        is_own_sheet = bool(mark and is_stored and mark.sheet == row.sheet.name)

        if result.mark is Change.CONFLICT and not self._replace:
            self.conflicts.append(marks)
            self._has_own_conflict |= is_own_sheet
        elif result.mark is Change.CORRECTED_SINCE and not self._replace:
            self._listed[_Heading.MARK_HELD_BACK].append(marks)
        elif present.has_mark and not kept.has_mark:
            self._listed[_Heading.MARK_EMPTIED].append(marks)
        elif result.mark in _UNSEEN:
            self._listed[_Heading.MARK_REPLACED].append(marks)
        elif result.comment is Change.CORRECTED_SINCE and not self._replace:
            self._listed[_Heading.COMMENT_HELD_BACK].append(comments)
        elif result.comment in _UNSEEN and present.words:
            self._listed[_Heading.COMMENT_REPLACED].append(comments)
        elif kept.digest == typed.digest:
            return
        elif row.is_empty and row.is_as_written and not is_own_sheet:
            self._left_to_others += 1
        elif kept.points != typed.points:
            self._listed[_Heading.MARK_STAYS].append(marks)
        else:
            self._listed[_Heading.COMMENT_STAYS].append(comments)

    def refusal(self) -> str:
        """The error that lists the conflicts."""
        count = len(self.conflicts)
        lines = [f"{count} mark(s) differ from one that was given after their sheet was made:"]
        lines += self.conflicts
        held_back = self._listed[_Heading.MARK_HELD_BACK] + self._listed[_Heading.COMMENT_HELD_BACK]
        if held_back:
            lines.append("--replace would also put back these, which have been changed since:")
            lines += held_back
        if self._has_own_conflict:
            lines.append(
                "If you are correcting a sheet that you gave before, add --replace. A file of the "
                "same name could also be another marker's."
            )
        lines.append(
            "No mark was taken. To let the sheet's marks count, add --replace. To keep a present "
            "mark, write it in that row, or delete the row."
        )
        return "\n".join(lines)

    def lines(self) -> list[str]:
        lines = []
        if self._left_to_others:
            lines.append(
                f"{self._left_to_others} blank row(s) were skipped. Those answers keep what other "
                "sheets gave them."
            )
        for heading, rows in self._listed.items():
            is_harmless = heading in (_Heading.MARK_STAYS, _Heading.COMMENT_STAYS)
            if is_harmless and rows[_MAX_LISTED:]:
                rows = [*rows[:_MAX_LISTED], f"  ... and {len(rows) - _MAX_LISTED} more."]
            if rows:
                lines += [heading.value, *rows]
        return lines
