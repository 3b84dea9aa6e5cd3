"""Numbers as people write them. What could mean two things is refused, with the reason."""

from __future__ import annotations

import math
import re
from typing import Any

from rlgrade_core.typed.items import Unreadable, counted, items_in

_DECIMAL = r"[+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][+-]?\d+)?"
_NUMBER = rf"({_DECIMAL})(?:/({_DECIMAL}))?(%?)"
_AS_ASCII = str.maketrans("−–⁄÷[](){}", "--//      ")
_BARE_COMMA = (
    " Outside quotes a comma separates numbers: Python reads 1,5 as 1 and 5, and -0,5 as 0 and 5."
    ' Write 1.5, or put it in quotes: "1,5".'
)
_QUOTED_COMMA = ' With decimal commas, put semicolons between the numbers: "1,5; 2".'


def read_numbers(value: Any, count: int) -> tuple[float, ...]:
    """Exactly `count` finite numbers, from numbers or text. Raises Unreadable."""
    items = items_in(value)
    hint = ""
    if len(items) == 1 and isinstance(items[0], str):
        hint = _QUOTED_COMMA if count > 1 and re.search(r"\d,\d", items[0]) else ""
        items = [*_pieces(_tidy(items[0]), count)]
    elif len(items) > count and any(map(_could_be_split_decimal, items, items[1:])):
        hint = _BARE_COMMA
    numbers = tuple(_number(_tidy(item)) if isinstance(item, str) else item for item in items)
    if not all(map(math.isfinite, numbers)):
        raise Unreadable("It holds nan or infinity.")
    if len(numbers) != count:
        raise Unreadable(f"It holds {counted(len(numbers), 'number')}, not {count}.{hint}")
    return numbers


def _could_be_split_decimal(*pair: float | str) -> bool:
    return all(isinstance(each, float) and each.is_integer() for each in pair)


def _tidy(text: str) -> str:
    spaced = " ".join(text.translate(_AS_ASCII).split())
    return re.sub(r" ?/ ?| %", lambda match: match[0].strip(), spaced).rstrip(",; ")


def _pieces(text: str, count: int) -> list[str]:
    """Cut at the plainest separator there is. Any comma that is left is a decimal comma."""
    if count == 1 or not text:
        return [text] if text else []
    if ";" in text:
        return text.split(";")
    # Who writes a decimal point does not write decimal commas too.
    if "," in text and ("." in text or " " not in text):
        return text.split(",")
    return re.split(" ?, | ,", text) if re.search(", | ,", text) else text.split()


def _number(text: str) -> float:
    match = re.fullmatch(_NUMBER, text)
    if not match and re.fullmatch(r"[+-]?\d+ \d+/\d+", text):
        raise Unreadable(f'"{text}" could be one number or two. Write 1 1/2 as 1.5 or "3/2".')
    if not match:
        raise Unreadable(f'"{text[:40]}" is not one number. Write it as 1.5, "1,5" or "3/2".')
    top, bottom = (float(each.replace(",", ".")) for each in (match[1], match[2] or "1"))
    if not bottom:
        raise Unreadable(f'"{text[:40]}" divides by zero.')
    return top / bottom / (100 if match[3] else 1)
