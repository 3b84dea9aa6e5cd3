"""Text, numbers and times as spreadsheets treat them."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from rlgrade.faults import SetupError

_ROWS_ABOVE_HEADER = 10
# A formula, or what would become a number or a date and lose digits on the way.
_NOT_LEFT_ALONE = re.compile(r"\s*[=+\-@]|(?![1-9]\d{0,10}$)\d[\d.,:/eE +-]*$")


def as_text(cell: str) -> str:
    """The cell, behind an apostrophe if a spreadsheet would run it or change it."""
    return f"'{cell}" if _NOT_LEFT_ALONE.match(cell) else cell


def as_typed(cell: str) -> str:
    """Undoes `as_text`, whether or not a spreadsheet has dropped the apostrophe."""
    return cell[1:] if as_text(cell[1:]) == cell else cell


def shown(number: float | None) -> str:
    """A number with at most two decimals, or nothing for None."""
    return "" if number is None else f"{round(number, 2) + 0.0:.2f}".rstrip("0").rstrip(".")


def decimal_in(cell: str) -> float | None:
    """A number that is not negative, such as 2.5, 2,5 or 1e1. Nothing groups thousands."""
    is_number = re.fullmatch(r"\+?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d{1,2})?", cell.strip())
    return float(cell.replace(",", ".")) if is_number else None


def number_in(cell: str) -> float | None:
    """A gradebook's number. Its last point or comma marks the decimals; others group digits."""
    if "e" in cell.lower():
        return decimal_in(cell)
    if re.fullmatch(r"[1-9][.,]000", cell.strip()):
        raise SetupError(
            f"The gradebook's {cell.strip()} may mean {cell.strip()[0]} or {cell.strip()[0]}000. "
            "Write it with two decimals."
        )
    match = re.fullmatch(r"(\d+|[1-9]\d{0,2}(?:[.,'\s]\d{3})+?)(?:[.,](\d+))?", cell.strip())
    return float(re.sub(r"\D", "", match[1]) + "." + (match[2] or "0")) if match else None


def time_in(text: str) -> datetime | None:
    """An English date and time without a zone, as Moodle or Brightspace writes it."""
    found = re.fullmatch(
        r"(?:[A-Za-z]+day )?(.+ \d{4}) (\d{1,2}):?(\d\d)( [AP]M)?",
        " ".join(text.replace(",", " ").split()),
        re.IGNORECASE,
    )
    for date in ("%d %B %Y", "%B %d %Y", "%d %b %Y", "%b %d %Y"):
        with suppress(ValueError):
            if found:
                clock = "%I:%M %p" if found[4] else "%H:%M"
                return datetime.strptime(found.expand(r"\1 \2:\3\4"), f"{date} {clock}")
    return None


def text_of(path: Path) -> str:
    """A CSV file's text, in which each byte that is not UTF-8 becomes U+FFFD."""
    text = path.read_bytes().decode("utf-8-sig", "replace")
    if "\0" in text:
        raise SetupError(f"{path} is a workbook, or UTF-16 text. Save it as CSV UTF-8.")
    return text


def _rows_in(text: str, delimiter: str) -> list[list[str]]:
    """The rows, padded to one length, without empty rows or empty columns at either side."""
    csv.field_size_limit(max(len(text), csv.field_size_limit()))
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    rows = [row for row in reader if any(map(str.strip, row))]
    used = {position for row in rows for position, cell in enumerate(row) if cell.strip()}
    start, end = min(used, default=0), max(used, default=0) + 1
    return [(row + [""] * end)[start:end] for row in rows]


def tables_in(text: str) -> Iterator[tuple[list[str], list[list[str]]]]:
    """Each way to read CSV text: a row that may hold the titles, with the rows below it."""
    for delimiter in ",;\t":
        rows = _rows_in(text, delimiter)
        for top, header in enumerate(rows[:_ROWS_ABOVE_HEADER]):
            yield header, [row for row in rows[top + 1 :] if row != header]


def rows_under(titles: set[str], text: str) -> list[dict[str, str]] | None:
    """The rows below the one that has all of these titles, each by title. None if none has."""
    for cells, rows in tables_in(text):
        if titles <= set(header := [cell.strip().lower() for cell in cells]):
            return [dict(zip(header, map(str.strip, row))) for row in rows]
    return None


def table_in(path: Path, titles: set[str], what: str) -> list[dict[str, str]]:
    """The rows of a CSV file that must have these titles. `what` names it in the error."""
    if (rows := rows_under(titles, text_of(path))) is None:
        raise SetupError(
            f"{path} is not {what}, which has the columns {', '.join(sorted(titles))}."
        )
    return rows


def as_csv(rows: Iterable[Iterable[object]], encoding: str = "utf-8-sig") -> bytes:
    """A CSV file. Without the byte-order mark, Excel would take UTF-8 for the local code page."""
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode(encoding)
