"""Chosen options, and true or false, as people write them."""

from __future__ import annotations

import re
from typing import Any

from rlgrade_core.typed.items import Unreadable, counted, items_in

_TRUTHS = {
    **dict.fromkeys(["true", "t", "yes", "y", "1"], True),
    **dict.fromkeys(["false", "f", "no", "n", "0"], False),
}


def _words(text: str) -> list[str]:
    return [word for word in re.findall(r"[^\W_]+", text.lower()) if word != "and"]


def read_options(value: Any, letters: str) -> tuple[str, ...]:
    """The chosen letters, in alphabetical order."""
    offered = f"The options are {', '.join(letters)}."
    words = []
    for item in items_in(value, in_order=False):
        if not isinstance(item, str):
            raise Unreadable(f"This is not a letter. Give one, and put it in quotes. {offered}")
        if re.search(r"\w\s*([-–]|\.\.+)\s*\w", item):
            raise Unreadable(f'"{item[:40]}" could be a range. Name each letter, with commas.')
        words += _words(item)
    if words == ["none"]:
        return ()
    for word in words:
        if not set(word.upper()) <= set(letters):
            raise Unreadable(f'"{word[:40]}" is not an option. Give letters only. {offered}')
    return tuple(sorted(set("".join(words).upper())))


def read_truths(value: Any, count: int) -> tuple[bool, ...]:
    """Exactly `count` truth values, from booleans, words or letters such as "TFT"."""
    words = []
    for item in items_in(value):
        # True and False arrive as 1 and 0.
        for word in _words(item) if isinstance(item, str) else [f"{item:g}"]:
            words += list(word) if re.fullmatch("[tf]+|[yn]+", word) else [word]
    for word in words:
        if word not in _TRUTHS:
            raise Unreadable(f'"{word[:40]}" is neither true nor false. Write True or False.')
    if len(words) != count:
        raise Unreadable(f"It holds {counted(len(words), 'answer')}, not {count}.")
    return tuple(_TRUTHS[word] for word in words)
