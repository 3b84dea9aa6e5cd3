"""One equation, from LaTeX to the MathML that browsers draw without a script."""

from __future__ import annotations

import html
import re
from functools import lru_cache
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element

_CHILDREN = dict.fromkeys(("mfrac", "mroot", "msub", "msup", "munder", "mover"), 2)
_CHILDREN |= {"msubsup": 3, "munderover": 3}
TAGS = {
    *_CHILDREN,
    *("math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "msqrt", "mstyle", "mpadded"),
    *("mphantom", "menclose", "mtable", "mtr", "mtd"),
}
# None of these holds an address or a colour.
ATTRIBUTES = {
    *("display", "displaystyle", "scriptlevel", "mathvariant", "width", "linethickness"),
    *("stretchy", "fence", "form", "accent", "movablelimits", "minsize", "maxsize"),
    *("columnalign", "notation"),
}

# A browser may lay out each level twice.
_MAX_DEPTH = 24
# With these, a short equation can expand without bound.
_EXPANDING = re.compile(r"\\(?:def|newcommand|newenvironment|sideset)(?![A-Za-z])")
# What people write, and the form in which the converter knows it.
_REWRITES = (
    (r"\\(begin|end)\{(?:align|aligned|eqnarray)\*?\}", r"\\\1{align*}"),
    (r"\\(begin|end)\{(?:gather|gathered|multline)\*?\}", r"\\\1{matrix}"),
    (r"\\(?:begin|end)\{equation\*?\}|\\label\{[^{}]*\}", ""),
    (r"(\\math(?:bb|bf|cal|scr|frak)) +([A-Za-z])", r"\1{\2}"),
    (r"\\arg(?![A-Za-z])", r"\\operatorname{arg}"),
    (r"(?<!\\)%", r"\\%"),  # a percentage, far more often than a comment
)


@lru_cache(maxsize=4096)
def mathml_of(latex: str, is_displayed: bool) -> str | None:
    """The equation's <math> element, not yet sanitised. None if it cannot be typeset whole."""
    if _EXPANDING.search(latex):
        return None
    for pattern, replacement in _REWRITES:
        latex = re.sub(pattern, replacement, latex)
    try:
        math = convert_to_element(latex, display="block" if is_displayed else "inline")
        if not _can_be_drawn(math, _MAX_DEPTH):
            return None
        for element in math.iter():
            # The converter leaves character references in its text, beside whatever was typed.
            element.text = html.unescape(element.text or "")
        return tostring(math, encoding="unicode")
    except Exception:  # its errors have no common base, and include IndexError and RecursionError
        return None


def _can_be_drawn(element: Element, depth: int) -> bool:
    """False for an unknown command, a missing argument, or more than `depth` levels."""
    if not depth or element.tag not in TAGS or re.match(r"\\[A-Za-z]", element.text or ""):
        return False
    has_its_arguments = len(element) == _CHILDREN.get(element.tag, len(element))
    return has_its_arguments and all(_can_be_drawn(child, depth - 1) for child in element)
