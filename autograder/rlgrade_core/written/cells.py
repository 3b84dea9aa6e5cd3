"""Which cells of a notebook hold a written answer, even if some of the hand-out's are gone.

The hand-out has four cells for it: the marker, a text cell, a code cell and the check.
"""

from __future__ import annotations

import re
from typing import Any, NamedTuple

from rlgrade_core.written.script import PLACEHOLDER

MARKER = "**Your answer to `{name}`:**"
ABOUT_PLOTS = "# If your answer has plots, draw them here, or paste them into the text above."
CELL_ID = "cell-{position}"
ANY_MARKER = re.compile(r"Your answer to `(\w+)`[:*]*")

_CELLS_AFTER_MARKER = 3
_HANDOUT_HEADING = re.compile(r"## (?:Written question: `|Before you hand in|Checking and handing)")


class NotebookCell(NamedTuple):
    """A cell as the notebook stores it, and its source as one string."""

    stored: dict[str, Any]
    text: str

    @property
    def is_code(self) -> bool:
        return self.stored.get("cell_type") == "code"

    @property
    def position(self) -> int | None:
        """Its place in the hand-out, if its id still says so."""
        found = re.fullmatch(CELL_ID.format(position="([0-9]{1,6})"), str(self.stored.get("id")))
        return int(found[1]) if found else None

    @property
    def has_a_check(self) -> bool:
        return self.is_code and "grader.check" in self.text

    @property
    def starts_a_section(self) -> bool:
        """Whether it looks like the start of another part of the hand-out."""
        return bool(re.search(r"(?m)^(?:def|class) " if self.is_code else r"\A##? ", self.text))


class AnswerCells(NamedTuple):
    """The cells of one answer. If they were guessed, `doubt` tells the student and the marker."""

    cells: list[NotebookCell]
    doubt: str = ""


def check_of(name: str) -> re.Pattern[str]:
    """The pattern of `grader.check("name")`."""
    return re.compile(rf"""grader\.check\( ?["']{re.escape(name)}["'] ?\)""")


def cells_after_markers(cells: list[NotebookCell], name: str) -> AnswerCells | None:
    """The cells from each of the question's markers on, or None if it has no marker."""
    markers = [(i, found) for i, x in enumerate(cells) if (found := ANY_MARKER.search(x.text))]
    ends = [*(i for i, _ in markers[1:]), len(cells)]
    parts = []
    for (start, marker), end in zip(markers, ends):
        if marker[1] == name:
            rest_of_cell = cells[start]._replace(text=cells[start].text[marker.end() :])
            parts.append(_up_to_the_check([rest_of_cell, *cells[start + 1 : end]], name))
    if not parts:
        return None
    return AnswerCells([cell for each in parts for cell in each.cells], parts[-1].doubt)


def cells_before_check(cells: list[NotebookCell], name: str) -> AnswerCells:
    """The cells that lead up to the question's check, for a notebook whose marker is gone."""
    check = check_of(name)
    end = next((i for i, x in enumerate(cells) if x.is_code and check.search(x.text)), None)
    if end is None:
        return AnswerCells([])
    start, last = end, cells[end].position
    while start and not (above := cells[start - 1]).has_a_check:
        if last and above.position and above.position < last - _CELLS_AFTER_MARKER:
            return AnswerCells(cells[start : end + 1])
        if _HANDOUT_HEADING.match(above.text) or ANY_MARKER.search(above.text):
            break
        start -= 1
    doubt = (
        f"The line {MARKER.format(name=name)} is gone, so cells above the answer may be shown with "
        "it. It belongs in a text cell just above the answer."
    )
    return AnswerCells(cells[start : end + 1], doubt)


def _up_to_the_check(cells: list[NotebookCell], name: str) -> AnswerCells:
    """The answer's cells, among those from its marker to the next question's."""
    end = next((i for i, cell in enumerate(cells) if cell.has_a_check), len(cells))
    if end < len(cells) and check_of(name).search(cells[end].text):
        return AnswerCells(cells[: end + 1])
    cells, first = cells[:end], cells[0].position
    for i, cell in enumerate(cells):
        if first and cell.position and cell.position > first + _CELLS_AFTER_MARKER:
            return AnswerCells(cells[:i])
    return _up_to_the_next_section(cells, name)


def _up_to_the_next_section(cells: list[NotebookCell], name: str) -> AnswerCells:
    """The cells up to the first heading or definition after the answer has begun."""
    last_own = max((i for i, cell in enumerate(cells) if ABOUT_PLOTS in cell.text), default=0)
    has_begun = False
    for i, cell in enumerate(cells):
        if _HANDOUT_HEADING.match(cell.text):
            return AnswerCells(cells[:i])
        if has_begun and i > last_own and cell.starts_a_section:
            opening = cell.text.strip().partition("\n")[0][:60]
            doubt = (
                f'The cell with grader.check("{name}") is gone, so the answer is taken to end '
                f'before "{opening}". That call belongs in a code cell just below the answer.'
            )
            return AnswerCells(cells[:i], doubt)
        is_the_handouts = PLACEHOLDER in cell.text or ABOUT_PLOTS in cell.text
        has_begun = has_begun or is_the_handouts or bool(re.search(r"(?m)^[^#\s]", cell.text))
    return AnswerCells(cells)
