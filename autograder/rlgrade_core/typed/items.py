"""Looking into what a student typed, once `plain` has made it plain."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from rlgrade_core.values.plain import MAX_RETURNED_TEXT


class Unreadable(Exception):
    """An answer cannot be read. The reason is about form alone, so students may see it at once."""


def kind_of(value: Any) -> str:
    """What a plain value is: "none", "number", "list", or the word that `plain` put first."""
    if value is None:
        return "none"
    if isinstance(value, float):
        return "number"
    if not isinstance(value, (list, tuple)):
        return "other"
    return value[0] if value and isinstance(value[0], str) else "list"


def text_in(value: Any) -> str | None:
    """The text, stripped, or None if the value is no text."""
    if kind_of(value) != "text" or len(value) != 2 or not isinstance(value[1], str):
        return None
    if len(value[1]) >= MAX_RETURNED_TEXT:
        raise Unreadable(f"This text is too long: keep it under {MAX_RETURNED_TEXT} characters.")
    return value[1].strip()


def items_in(value: Any, in_order: bool = True) -> list[float | str]:
    """The numbers and texts in it, however they are nested."""
    kind, text = kind_of(value), text_in(value)
    if text is not None:
        return [text]
    if kind == "number":
        return [value]
    if kind == "set" and in_order:
        raise Unreadable("A set, {...}, keeps neither order nor repeats. Write a list, [...].")
    if kind in ("list", "set", "half"):
        inner = value if kind == "list" else value[1:]
        return [item for each in inner for item in items_in(each, in_order)]
    if kind == "none":
        raise Unreadable("Part of it is still None.")
    if kind == "dict":
        raise Unreadable("This is a dict. Write a list, [...], in the order of the question.")
    raise Unreadable(
        "This is not a number, a text or a list of them. If it is text, put it in quotes."
    )


def listed(values: Iterable[Any], digits: int = 6) -> str:
    """An answer as it was read, with its numbers to so many digits."""
    shown = (f"{x:.{digits}g}" if isinstance(x, float) else str(x) for x in values)
    return ", ".join(shown) or "none"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
