"""Answers that lack their quotes, and that Python reads as something else without complaint.

Only the typed line shows that. It is searched as text, because the judge parses no upload.
"""

from __future__ import annotations

import re
from collections.abc import Iterable

_LONGEST_LINE = 300
_QUOTED_OR_COMMENT = r""""[^"]*"|'[^']*'|#.*"""
# Two digits that are joined as in 2024-1234, 12/345, 12.000, 12_345 or 12e3.
_ARITHMETIC = r"\d *[-+*/%&|^._a-zA-Z]+ *\d"
_VALUE_AFTER_SEMICOLON = r"; *(?:[-+.\d]|(?:True|False)\b)"


def lack_of_quotes(name: str, is_id: bool, texts: Iterable[str]) -> str:
    """What to tell the author of these cells, if their last assignment to `name` needs quotes."""
    assignment = re.compile(rf"(?m)^[ \t]*{re.escape(name)} *(?::[\w ]{{1,40}})?=(?!=)(.*)")
    typed = (each[:_LONGEST_LINE] for text in texts for each in assignment.findall(text))
    unquoted = (re.sub(_QUOTED_OR_COMMENT, "''", each).strip() for each in typed)
    # The skeleton's blank replaces no answer, wherever it stands.
    code = ["", *(each for each in unquoted if not each.startswith("None"))][-1]
    if is_id and re.search(_ARITHMETIC, code.partition(";")[0]):
        return (
            "Python works this id out as a number, as it makes 790 of 2024-1234. "
            f'Put it in quotes: {name} = "2024-1234".'
        )
    if re.search(_VALUE_AFTER_SEMICOLON, code):
        return 'Python ends the answer at the first semicolon. Put it in quotes: "0,75; 2".'
    return ""
