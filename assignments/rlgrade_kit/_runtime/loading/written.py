"""Finding the answer to a written question in an upload. No code is run or compiled for it.

In a `.py` file it is a string with the question's name. In a notebook it is the cells between the
question's marker and its `grader.check`: the text ones, and the plots of all.
"""

from __future__ import annotations

import base64
import hashlib
import json
import re
import struct
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from rlgrade_kit._runtime.loading.sources import MAX_NOTEBOOK_ITEMS
from rlgrade_kit._runtime.loading.upload import MB, Upload, is_named_as_code

MARKER = "**Your answer to `{name}`:**"
PLACEHOLDER = "Write your answer here."
MAX_CHARACTERS = 8_000
MAX_PLOTS = 6
MAX_PLOT_BYTES = 2 * MB
MAX_PIXELS = 16_000_000

# These bound the work that an upload can cause.
_MAX_CELLS = 5_000
_MAX_IMAGES = 50
_ANY_MARKER = re.compile(r"Your answer to `(\w+)`[:*]*")
_IMAGE = re.compile(
    r"!\[[^][\n]{0,200}\]\((?P<linked>[^()\s]+)(?: [^()\n]{0,200})?\)"
    r"""|<img\b[^<>]{0,500}?src=["'](?P<tagged>[^"'<>]+)["'][^<>]{0,500}>"""
)
# A quote ends the text only at the end of a line, so that one inside it does no harm.
_STRING = (
    r"""[rRuUfF]{0,2}(?P<quote>"{3}|'{3}|["'])(?P<text>.*?)"""
    r"(?:(?P=quote)[ \t)]*(?:#[^\n]*)?$|\Z)"
)
_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


@dataclass
class WrittenAnswer:
    """A student's text and plots, within the limits."""

    text: str = ""
    # Data addresses that were made here, of checked PNG and JPEG files.
    plots: list[str] = field(default_factory=list)
    # The files that it is in.
    paths: list[str] = field(default_factory=list)
    # What was left out, and why.
    problems: list[str] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.text or self.plots)

    @property
    def digest(self) -> str:
        return hashlib.sha256(ascii([self.text.split(), self.plots]).encode()).hexdigest()[:12]

    @property
    def summary(self) -> str:
        words, plots = len(self.text.split()), len(self.plots)
        counts = f"{words} word{'s' * (words != 1)} and {plots or 'no'} plot{'s' * (plots != 1)}"
        return f"{counts}, in {' and '.join(self.paths[:3])}"


def read_answer(upload: Path, name: str, open_zips: bool = True) -> WrittenAnswer:
    """Raises Refusal if the upload is past its limits."""
    return answer_in(Upload(upload, open_zips), name)


def answer_in(files: Iterable[tuple[str, bytes]], name: str) -> WrittenAnswer:
    """Where several files hold an answer, the marker gets them all."""
    answer = WrittenAnswer()
    texts: dict[str, str] = {}
    for path, content in files:
        source = content.decode("utf-8-sig", "replace")
        is_notebook = bool(re.match(r'\s*\{\s*"', source))
        if name not in source or not (is_notebook or is_named_as_code(path)):
            continue
        text, images = _in_notebook(source, name) if is_notebook else (_string(source, name), [])
        text = re.sub(rf"[*_]?{re.escape(PLACEHOLDER)}[*_]?", "", text).strip()
        for image in images[:_MAX_IMAGES]:
            _add_plot(answer, image)
        if text or images:
            answer.paths.append(path)
        if text:
            texts.setdefault(text[: MAX_CHARACTERS + 1], path)
    labelled = (f"In {path}:\n{text}" if len(texts) > 1 else text for text, path in texts.items())
    answer.text = "\n\n".join(labelled)
    if len(answer.text) > MAX_CHARACTERS:
        answer.text = answer.text[:MAX_CHARACTERS]
        answer.problems.append(f"The text is cut at {MAX_CHARACTERS:,} characters, the limit.")
    answer.problems = list(dict.fromkeys(answer.problems))
    return answer


def _string(code: str, name: str) -> str:
    """Its text as typed, so that the backslashes of LaTeX are harmless. The last one counts."""
    pattern = rf"(?ms)^{re.escape(name)} *= *(?:\(\s*)?{_STRING}"
    texts = [match["text"] for match in re.finditer(pattern, re.sub("\r\n?", "\n", code))]
    return next((each for each in reversed(texts) if each.replace(PLACEHOLDER, "").strip()), "")


def _in_notebook(source: str, name: str) -> tuple[str, list[str]]:
    """The text, and each image in base64 or else as its address."""
    texts: list[str] = []
    images: list[str] = []

    def take(image: re.Match[str]) -> str:
        address = image["linked"] or image["tagged"]
        files = cell.get("attachments", {}).get(address.removeprefix("attachment:"))
        images.append(_image_in(files) if files else address.rpartition(";base64,")[2])
        return "[plot]"

    try:
        is_too_large = sum(map(source.count, ",[{")) > MAX_NOTEBOOK_ITEMS
        cells = [] if is_too_large else json.loads(source)["cells"][:_MAX_CELLS]
        sources = ["".join(cell.get("source", "")) for cell in cells]
        for cell, text in _answer_cells(cells, sources, name):
            if cell.get("cell_type") == "code":
                shown = (output.get("data", {}) for output in cell.get("outputs", []))
                images += filter(None, map(_image_in, shown))
                # One stray key press turns the text cell into code.
                texts += [] if _is_code(cell, text) else [text]
            else:
                texts.append(_IMAGE.sub(take, text, count=_MAX_IMAGES))
        code = [text for cell, text in zip(cells, sources) if cell.get("cell_type") == "code"]
        texts.append(_string("\n".join(code), name))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        pass  # the grader tells the student that the notebook is damaged
    return "\n\n".join(filter(None, map(str.strip, texts))), images


def _answer_cells(cells: list[Any], sources: list[str], name: str) -> Iterator[tuple[Any, str]]:
    """If the check has been deleted, the next heading, question or definition ends them."""
    check = re.compile(rf"""grader\.check\(["']{re.escape(name)}["']\)""")
    checks = [i for i, text in enumerate(sources) if check.search(text)]
    is_open = False
    for position, (cell, text) in enumerate(zip(cells, sources)):
        marker = _ANY_MARKER.search(text)
        is_unbounded = not checks or checks[-1] < position
        is_code = cell.get("cell_type") == "code"
        start = r"(?m)^(?:def|class) " if is_code else r"\A#"
        is_end = (is_code and "grader.check" in text) or (is_unbounded and re.search(start, text))
        if marker and marker[1] == name:
            is_open, text = True, text[marker.end() :]
        elif marker or is_end:
            is_open = False
        if is_open:
            yield cell, text


def _is_code(cell: Any, text: str) -> bool:
    has_run = any(output.get("output_type") != "error" for output in cell.get("outputs", []))
    return has_run or bool(re.match(r"\s*(?:[#%]|import |from |for |[\w., ]{1,40}[=(])", text))


def _image_in(by_type: dict[str, Any]) -> str:
    """One of a type that is not taken is still an image, which its author must be told about."""
    kinds = [kind for kind in ("image/png", "image/jpeg") if kind in by_type]
    is_image = any(kind.startswith("image/") for kind in by_type)
    return "".join(by_type[kinds[0]]) if kinds else "?" * is_image


def _add_plot(answer: WrittenAnswer, image: str) -> None:
    try:
        content = base64.b64decode("".join(image.split()), validate=True)
        kind, pixels = _kind_and_pixels(content)
    except (ValueError, struct.error):
        answer.problems.append(
            "An image is left out: it must be a PNG or JPEG that is pasted into the cell, or a "
            "cell's output, and not a link to a file."
        )
        return
    plot = f"data:image/{kind};base64,{base64.b64encode(content).decode()}"
    if plot in answer.plots:
        return
    size = len(content) + sum(map(len, answer.plots)) * 3 // 4
    if len(answer.plots) < MAX_PLOTS and size <= MAX_PLOT_BYTES and pixels <= MAX_PIXELS:
        answer.plots.append(plot)
    else:
        answer.problems.append(
            f"A plot is left out: an answer may have {MAX_PLOTS}, of {MAX_PLOT_BYTES // MB} MB in "
            f"all and {MAX_PIXELS // MB} million pixels each."
        )


def _kind_and_pixels(image: bytes) -> tuple[str, int]:
    """From its header alone: the picture is never unpacked here."""
    if image.startswith(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"):
        width, height = struct.unpack_from(">II", image, 16)
        return "png", width * height
    position = 2
    while image.startswith(b"\xff\xd8") and position < MAX_PLOT_BYTES:
        lead, segment, length, _, height, width = struct.unpack_from(">BBHBHH", image, position)
        if lead != 0xFF or not 0xC0 <= segment < 0xFF or 0xD0 <= segment <= 0xDA:
            break
        if segment in _JPEG_FRAMES:
            return "jpeg", width * height
        position += 2 + length
    raise ValueError("neither PNG nor JPEG")
