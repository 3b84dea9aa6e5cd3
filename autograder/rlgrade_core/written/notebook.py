"""What the cells of a written answer hold: text, images, printed output and code."""

from __future__ import annotations

import itertools
import json
import keyword
import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from urllib.parse import unquote

from rlgrade_core.upload.sources import MAX_NOTEBOOK_ITEMS
from rlgrade_core.written.cells import (
    ABOUT_PLOTS,
    ANY_MARKER,
    NotebookCell,
    cells_after_markers,
    cells_before_check,
    check_of,
)
from rlgrade_core.written.markdown import replace_images
from rlgrade_core.written.script import assigned_text, assignment_to

# These bound the work that an upload can cause.
_MAX_CELLS = 5_000
_MAX_IMAGE_LINKS = 200
_MAX_EXAMINED = 20_000

_IMAGE_TYPES = ("image/png", "image/jpeg", "image/svg+xml")
_TEXT_TYPES = ("text/markdown", "text/latex", "text/plain")
# What a cell shows when its last line returns an object, such as plt.title's, or is a progress bar.
_NOISE = re.compile(r"[(\[{\s]{0,9}(?:<[A-Za-z]|Text\(|array\(\[+<)|.{0,99}(?:%\||it/s\])")
_TERMINAL_CODES = re.compile(r"(?m)\x1b\[[0-9;?]{0,20}[A-Za-z]|^[^\n]*\r(?!$)|\r")
_STARTS_AS_CODE = re.compile(r"\s*(?:[#%]|import |from |for |[\w., ]{1,40}[=(])")
_NO_WORDS = re.compile(
    r"""(?m)"{3}[\s\S]*?"{3}|'{3}[\s\S]*?'{3}|"[^"\n]*"|'[^'\n]*'|#.*|^ *[%!].*"""
)
_NEIGHBOURS = re.compile(r"(\b\w+|\)) +(?=([^\W\d]\w*)\b(?!\0))")


PLOT_MARK = "[plot]"


class FoundImage(NamedTuple):
    """An image, still encoded, and where it stands.

    It comes after so many `texts`. If it is inside the next one, it is that text's `mark`th
    PLOT_MARK, counting from 1.
    """

    encoded: str
    texts: int
    mark: int = 0


@dataclass
class Found:
    """What one file holds of an answer, before any limit."""

    texts: list[str] = field(default_factory=list)
    images: list[FoundImage] = field(default_factory=list)
    printed: list[str] = field(default_factory=list)
    code: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def found_in_notebook(source: str, name: str) -> Found:
    """What a notebook's JSON holds of the answer; nothing if it is damaged."""
    found = Found()
    try:
        is_too_large = sum(map(source.count, ",[{")) > MAX_NOTEBOOK_ITEMS
        stored = [] if is_too_large else json.loads(source)["cells"][:_MAX_CELLS]
        cells = [NotebookCell(each, "".join(each.get("source", ""))) for each in stored]
        assigned = assigned_text("\n".join(cell.text for cell in cells if cell.is_code), name)
        own = cells_after_markers(cells, name)
        if own is None and not assigned:
            own = cells_before_check(cells, name)
        for cell in own.cells if own else []:
            if cell.is_code:
                _read_code_cell(cell, name, found)
            else:
                _read_text_cell(cell, found)
        found.texts.append(assigned)
        if own and own.doubt:
            found.problems.append(own.doubt)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        pass  # the grader tells the student that the notebook is damaged
    return found


def found_in_script(source: str, name: str) -> Found:
    """What a `.py` file holds of the answer: a string, or an exported notebook's text cells."""
    if assigned := assigned_text(source, name):
        return Found([assigned])
    marker = next((x for x in ANY_MARKER.finditer(source) if x[1] == name), None)
    check = check_of(name).search(source, marker.end()) if marker else None
    if not (marker and check):
        return Found()
    text = source[marker.end() : check.start()].replace(ABOUT_PLOTS, "").replace("\r", "")
    text = re.sub(r'(?m)^# (?:In\[.{0,9}\]:|%%.*)$|^#(?: |$)|"{3}', "", text)
    found = Found()
    _read_text_cell(NotebookCell({}, re.sub(r"\n{3,}", "\n\n", text)), found)
    return found


def _read_text_cell(cell: NotebookCell, found: Found) -> None:
    attachments = cell.stored.get("attachments") or {}
    marks = itertools.count(1)

    def take(address: str, _: str) -> str:
        name = address.removeprefix("attachment:")
        by_type = attachments.get(name) or attachments.get(unquote(name))
        encoded = _image_in(by_type) if by_type else address
        found.images.append(FoundImage(encoded, len(found.texts), next(marks)))
        return PLOT_MARK

    text = cell.text
    if text.count("![") + text.count("<img") <= _MAX_IMAGE_LINKS:
        text = replace_images(text, take)
    found.texts.append(text)
    # However else an attachment is linked, it is not lost.
    if "attachment:" in text:
        linked = unquote(text[:_MAX_EXAMINED])
        names = [each for each in list(attachments)[:_MAX_IMAGE_LINKS] if each in linked]
        found.images += [FoundImage(_image_in(attachments[x]), len(found.texts)) for x in names]


def _read_code_cell(cell: NotebookCell, name: str, found: Found) -> None:
    outputs = cell.stored.get("outputs", [])
    text = check_of(name).sub("", cell.text).replace(ABOUT_PLOTS, "").strip()
    if _is_prose(text, outputs):
        _read_text_cell(cell._replace(text=text), found)
    elif not assignment_to(name).match(text):
        found.code.append(text)
    stream = "".join("".join(x["text"]) for x in outputs if x.get("name") == "stdout")
    if cell.has_a_check:
        # The check prints a line that starts with the name, and further ones after empty lines.
        stream = re.sub(rf"(?m)^{re.escape(name)}: .*\n?(?:\n.+\n?)*", "", stream)
    found.printed.append(_TERMINAL_CODES.sub("", stream))
    for output in outputs:
        _read_display(output.get("data", {}), found)


def _is_prose(text: str, outputs: list[Any]) -> bool:
    """Whether a code cell holds only comments, or text: one stray key press retypes a cell."""
    text = text[:_MAX_EXAMINED]
    if all(line.lstrip().startswith("#") for line in text.split("\n") if line.strip()):
        return True
    kinds = {output.get("output_type") for output in outputs}
    if kinds and "error" not in kinds:
        return False
    # In Python, no word follows a word or a closing bracket unless one of them is a keyword.
    neighbours = _NEIGHBOURS.findall(_NO_WORDS.sub("\0", text))
    if any(not any(map(keyword.iskeyword, pair)) for pair in neighbours):
        return True
    has_run = bool(kinds - {"error"})
    return not (has_run or _STARTS_AS_CODE.match(text))


def _read_display(by_type: dict[str, Any], found: Found) -> None:
    """Add one output to what is found, in the best of the forms that the notebook stores."""
    if any(kind.startswith("image/") for kind in by_type):
        found.images.append(FoundImage(_image_in(by_type), len(found.texts)))
        return
    text = next(("".join(by_type[kind]) for kind in _TEXT_TYPES if kind in by_type), "")
    page = "".join(by_type.get("text/html", ""))
    noise = _NOISE.match(text)
    # Colab adds a form of its own to every table and string.
    others = {kind for kind in by_type if kind not in _TEXT_TYPES and "colaboratory" not in kind}
    if not others or ("<table" in page and text and not noise):
        found.printed.append("" if noise else text)
    elif "%|" not in text and "it/s]" not in text:
        found.problems.append(
            "An output cannot be shown here, as it is interactive or a web page. It is only in the "
            "notebook: a plot is shown if it is a picture, and a table if it is printed."
        )


def _image_in(by_type: dict[str, Any]) -> str:
    """The encoded image. For a type that is not taken it is "?", which is later reported."""
    return next(("".join(by_type[kind]) for kind in _IMAGE_TYPES if kind in by_type), "?")
