"""Text and numbers as spreadsheets treat them."""

import re

# A formula, or what would become a number or a date and lose digits on the way.
_NOT_LEFT_ALONE = re.compile(r"\s*[=+\-@]|(?![1-9]\d{0,10}$)\d[\d.,:/eE +-]*$")


def as_text(cell: str) -> str:
    return f"'{cell}" if _NOT_LEFT_ALONE.match(cell) else cell


def shown(number: float | None) -> str:
    return "" if number is None else f"{round(number, 2) + 0.0:.2f}".rstrip("0").rstrip(".")


def number_in(cell: str) -> float | None:
    """Grades have two decimals at most, after a point or a comma; other marks group thousands."""
    match = re.fullmatch(
        r"(\d+|[1-9]\d{0,2}(?:[.,'\s]\d{3})+)(?:[.,](\d{1,2}|\d{4,}))?", cell.strip()
    )
    return float(re.sub(r"\D", "", match[1]) + "." + (match[2] or "0")) if match else None
