"""Reading the sheets in which markers hand back their marks and comments."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from rlgrade.classroom.cells import as_typed, decimal_in, shown, table_in
from rlgrade.classroom.store.adjustments import Mark
from rlgrade.classroom.store.rubric import Rubric
from rlgrade.faults import SetupError
from rlgrade.judge.results import printable

# A sheet needs these. One that a page has saved also has `saved_before`.
COLUMNS = ("id", "question", "version", "mark", "comment")
# Each item of a rubric has a column, whose title is this and the item's wording.
ITEM = "item: "
_TICKED, _UNTICKED = ("x", "1", "y", "yes", "true", "✓"), ("", "0", "n", "no", "false")
# A page of release 0.3.0 saved no items.
_SAVED_BEFORE: TypeAdapter[list[tuple[str, str] | tuple[str, str, list[str]]]] = TypeAdapter(
    list[tuple[str, str] | tuple[str, str, list[str]]]
)


class MarkAndComment(NamedTuple):
    """What a marker enters, any of which may be empty. With items, `score` is added to them."""

    score: float | None = None
    comment: str = ""
    # In alphabetical order.
    items: tuple[str, ...] = ()

    @classmethod
    def given_in(cls, mark: Mark) -> MarkAndComment:
        """What the marker entered for a stored mark."""
        return cls(mark.added if mark.items else mark.score, mark.comment, (*sorted(mark.items),))

    @property
    def points(self) -> tuple[float | None, tuple[str, ...]]:
        """All of it but the comment."""
        return self.score, self.items

    @property
    def has_mark(self) -> bool:
        return self.score is not None or bool(self.items)

    @property
    def words(self) -> list[str]:
        """The comment without its spacing, which spreadsheets change."""
        return self.comment.split()

    @property
    def digest(self) -> str:
        parts = [shown(self.score), self.words, *sorted(map(str.lower, self.items))]
        return hashlib.sha256(ascii(parts).encode()).hexdigest()[:8]

    @property
    def quoted(self) -> str:
        """The comment, for a message."""
        return f'"{printable(" ".join(self.words)[:200])}"' if self.comment else "no comment"

    def __str__(self) -> str:
        comment = f" ({self.quoted})" if self.comment else ""
        parts = [*(f"[{item}]" for item in self.items), shown(self.score)]
        return f"{' + '.join(filter(None, parts)) or 'no mark'}{comment}"


class Version(NamedTuple):
    """What a sheet had seen of one answer when it was written."""

    # The digests of the answer, and of its assessment then.
    answer: str
    assessment: str
    # The number of its latest mark.
    number: int

    def __str__(self) -> str:
        return f"v{self.answer}-{self.assessment}-{self.number}"


@dataclass
class SheetRow:
    """One row of a sheet. Its properties raise SetupError if their cell cannot be read."""

    sheet: Path
    cells: dict[str, str]
    # That of its question, once that is known.
    rubric: Rubric = field(default_factory=Rubric)

    @property
    def student(self) -> str:
        return as_typed(self.cells["id"])

    @property
    def question(self) -> str:
        return self.cells["question"]

    @property
    def is_empty(self) -> bool:
        return not (self.cells["mark"] or self.cells["comment"] or self._ticked)

    @property
    def _ticked(self) -> list[str]:
        ticks = {title: cell for title, cell in self.cells.items() if title.startswith(ITEM)}
        for title, cell in ticks.items():
            if cell.lower() not in (*_TICKED, *_UNTICKED):
                raise SetupError(f"'{title}' is ticked with an x, and not with {cell[:20]!r}.")
        return [title.removeprefix(ITEM) for title in ticks if ticks[title].lower() in _TICKED]

    @property
    def is_from_a_page(self) -> bool:
        return "saved_before" in self.cells

    @property
    def assessment(self) -> MarkAndComment:
        return self._assessment(self.cells["mark"], as_typed(self.cells["comment"]), self._ticked)

    @property
    def version(self) -> Version:
        if not (found := re.fullmatch(r"v(\w*)-(\w+)-(\d{1,9})", self.cells["version"])):
            raise SetupError("its version has been changed.")
        return Version(found[1], found[2], int(found[3]))

    @property
    def saved_before(self) -> list[MarkAndComment]:
        """What the page has put in this row of its earlier sheets, oldest first."""
        try:
            entries = _SAVED_BEFORE.validate_json(self.cells.get("saved_before") or "[]")
        except ValidationError:
            raise SetupError("its saved_before has been changed.") from None
        return [self._assessment(*entry) for entry in entries]

    def _assessment(self, mark: str, comment: str, ticked: Sequence[str] = ()) -> MarkAndComment:
        items = set()
        for item in ticked:
            if not (wording := self.rubric.wording_of(item)):
                raise SetupError(f"the rubric has no item '{item}'.")
            items.add(wording)
        size = re.sub("^'?[-−]", "", mark.strip())
        score = decimal_in(size)
        if score is not None:
            score = round(score if size == mark.strip() else -score, 2)
        comment = printable(comment.replace("\r\n", "\n").strip())
        return MarkAndComment(score, comment, tuple(sorted(items)))

    @property
    def is_as_written(self) -> bool:
        """Whether it shows no sign that anybody has typed in it."""
        if self.cells["mark"] and self.assessment.score is None:
            return False
        return self.assessment.digest == self.version.assessment and not self.saved_before

    def is_out_of(self, worth: float) -> bool:
        """Whether the row was written for a question of this worth, or does not say."""
        written = self.cells.get("out_of")
        return not written or shown(decimal_in(written)) == shown(worth)

    def check_mark(self, worth: float) -> None:
        """Raises SetupError unless the mark is empty, or fits a question of this worth."""
        typed, score = self.cells["mark"], self.assessment.score
        if not self.is_out_of(worth):
            raise SetupError(
                f"it is out of {self.cells['out_of']}, but the question now has {shown(worth)}."
            )
        least = -worth if self.assessment.items else 0
        if typed and (score is None or not least <= score <= worth):
            raise SetupError(
                f"a mark is a number from {shown(least)} to {shown(worth)}; {typed[:20]!r} is not."
            )

    def check_sum(self, worth: float) -> None:
        """Raises SetupError if the mark beside ticked items looks like a total.

        A spreadsheet does not show the sum as the page does, so its marker cannot see it capped.
        """
        added, _, items = self.assessment
        if not items or not added or added < 0:
            return
        total = self.rubric.total([*(self.rubric.values[item] for item in items), added], worth)
        if total > worth:
            raise SetupError(
                f"in a row with an x, the mark is added to the items, which makes {shown(total)} "
                f"of {shown(worth)}. Write only the points to add there, or remove each x."
            )


def rows_of(sheet: Path) -> Iterator[SheetRow]:
    """The rows of a sheet, which must be UTF-8 text."""
    try:
        sheet.read_bytes().decode("utf-8")
    except UnicodeDecodeError:
        # Even if the ids and comments look whole, Excel may have turned each γ in them into a ?.
        raise SetupError(
            f"{sheet} is not UTF-8 text. Save it as CSV UTF-8 (in Excel: File, Save As, "
            '"CSV UTF-8 (Comma delimited)"), and give it again. No mark was taken.'
        ) from None
    for cells in table_in(sheet, set(COLUMNS), "a sheet of marks"):
        yield SheetRow(sheet, cells)
