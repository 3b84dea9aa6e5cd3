"""The id that a student's numbers come from."""

from __future__ import annotations

import re
import unicodedata
from typing import Any

from rlgrade_core.typed.items import Unreadable, kind_of, text_in

ID = "student_id"
NO_ID = f"Your numbers come from your id. Set {ID} first."


def normalised(text: str) -> str:
    """An id in lower case, without spaces and, if all digits, without leading zeros."""
    compact = "".join(unicodedata.normalize("NFKC", text).casefold().split())
    return (compact.lstrip("0") or "0") if re.fullmatch("[0-9]+", compact) else compact


def read_id(value: Any) -> str:
    text = text_in(value)
    # From 2**53 on, digits were lost when the int became a float.
    if kind_of(value) == "number" and value.is_integer() and 0 <= value < 2**53:
        text = str(int(value))
    if not text:
        raise Unreadable("Write one id or email, and put it in quotes.")
    return normalised(text)
