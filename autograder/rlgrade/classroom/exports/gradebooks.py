"""Reading a gradebook of any platform, and filling it in."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path

from rlgrade.classroom.cells import as_csv, as_text, shown, tables_in, text_of
from rlgrade.classroom.exports.platforms import GRADEBOOK_PLATFORMS
from rlgrade.classroom.roster.gradebook import Gradebook
from rlgrade.faults import SetupError


def read_gradebook(path: Path, assignment: str, column: str | None = None) -> Gradebook:
    """Reads a CSV file. `column` is the title of the grade's column, if staff chose one."""
    # Students are matched by id, so a damaged letter in a name does no harm.
    text = text_of(path)
    try:
        for header, rows in tables_in(text):
            for platform in GRADEBOOK_PLATFORMS.values():
                if book := platform.read_gradebook(header, rows, assignment, column):
                    return _checked(book)
    except SetupError as error:
        raise SetupError(f"{path}: {error}") from None
    kinds = " nor ".join(each.gradebook_description for each in GRADEBOOK_PLATFORMS.values())
    raise SetupError(f"{path} is neither {kinds}, with its students' rows.")


def _checked(book: Gradebook) -> Gradebook:
    seen = set()
    for line in book.lines:
        if line.id in seen:
            raise SetupError(f"{line.name} (id {line.id}) has two rows. Remove one.")
        seen.add(line.id)
    if not book.lines:
        raise SetupError("it lists no students.")
    return book


def filled_in(book: Gradebook, scores: Mapping[str, float], total: float) -> bytes:
    """The gradebook to import, with these scores, which are by student.

    Students without a score are left out: their cell could undo a grade that was entered since.
    """
    platform, rows = GRADEBOOK_PLATFORMS[book.system], list(book.head)
    for line in (each for each in book.lines if each.student in scores):
        cells = [as_text(c) if c.strip() and c.strip() in line.name else c for c in line.cells]
        score = min(scores[line.student], total) if platform.caps_scores else scores[line.student]
        cells[book.column] = shown(score * (line.out_of / total if line.out_of and total else 1))
        rows.append(cells)
    columns = platform.returned_columns(book)
    return as_csv(([row[i] for i in columns] for row in rows), platform.gradebook_encoding)


def import_notices(book: Gradebook, scores: Iterable[float], total: float) -> list[str]:
    """What staff must know before they import the gradebook with these scores."""
    platform = GRADEBOOK_PLATFORMS[book.system]
    filled = f"In {book.file_name}, the column '{book.head[0][book.column]}' has the scores."
    notices = [f"{filled} {platform.import_advice}".strip()]
    if platform.caps_scores and (capped := sum(score > total for score in scores)):
        notices.append(
            f"{book.system.capitalize()} takes no grade above the maximum, so {capped} student(s) "
            f"with a bonus have just full marks in {book.file_name}. Their whole scores are in "
            "grades.csv."
        )
    return notices
