"""Text and numbers as spreadsheets treat them."""

import re

from rlgrade.faults import SetupError

# A formula, or what would become a number or a date and lose digits on the way.
_NOT_LEFT_ALONE = re.compile(r"\s*[=+\-@]|(?![1-9]\d{0,10}$)\d[\d.,:/eE +-]*$")


def as_text(cell: str) -> str:
    return f"'{cell}" if _NOT_LEFT_ALONE.match(cell) else cell


def shown(number: float | None) -> str:
    return "" if number is None else f"{round(number, 2) + 0.0:.2f}".rstrip("0").rstrip(".")


def number_in(cell: str) -> float | None:
    """The last point or comma marks the decimals; any others group thousands."""
    if re.fullmatch(r"[1-9][.,]000", cell.strip()):
        raise SetupError(
            f"The gradebook's {cell.strip()} may mean {cell.strip()[0]} or {cell.strip()[0]}000. "
            "Write it with two decimals."
        )
    match = re.fullmatch(r"(\d+|[1-9]\d{0,2}(?:[.,'\s]\d{3})+?)(?:[.,](\d+))?", cell.strip())
    return float(re.sub(r"\D", "", match[1]) + "." + (match[2] or "0")) if match else None
