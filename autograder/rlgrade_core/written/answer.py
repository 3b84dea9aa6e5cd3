"""Finding the answer to a written question in an upload. No code is run or compiled for it.

In a `.py` file it is a string with the question's name. In a notebook it is what the cells hold
from the question's marker to its `grader.check`.
"""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from rlgrade_core.upload.files import MB, Upload, is_named_as_code
from rlgrade_core.written.images import content_of, image_in
from rlgrade_core.written.notebook import (
    PLOT_MARK,
    FoundImage,
    found_in_notebook,
    found_in_script,
)
from rlgrade_core.written.script import PLACEHOLDER

MAX_CHARACTERS = 8_000
MAX_PLOTS = 6
MAX_PLOT_BYTES = 2 * MB
MAX_PIXELS = 16_000_000

# This bounds the work that an upload can cause.
_MAX_IMAGES = 50
_TOO_LARGE = (
    f"A plot is left out: an answer may have {MAX_PLOTS}, of {MAX_PLOT_BYTES // MB} MB in all and "
    f"{MAX_PIXELS // MB} million pixels each."
)


@dataclass
class WrittenAnswer:
    """A student's text, plots and printed output, within the limits."""

    text: str = ""
    # Data addresses that were made here, of checked PNG, JPEG and SVG files.
    plots: list[str] = field(default_factory=list)
    # The files that it is in.
    paths: list[str] = field(default_factory=list)
    # What was left out, and why.
    problems: list[str] = field(default_factory=list)
    # What its code cells printed, such as a table.
    printed: str = ""
    # The source of those cells. It is no answer by itself, but the marker can read its comments.
    code: str = ""
    # For each plot, how many characters of the text come before it. Up to 0.3.0 it was not stored.
    places: list[int] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.text or self.plots or self.printed)

    @property
    def digest(self) -> str:
        """A hash of the answer. Marks are stored under it, so no release may change it."""
        parts = [self.text.split(), self.plots]
        if self.printed:
            parts.append(self.printed.split())
        return hashlib.sha256(ascii(parts).encode()).hexdigest()[:12]

    @property
    def text_with_plots(self) -> str:
        """The text, with `![](plot:N)` where the Nth plot stands."""
        marks = [found.end() for found in re.finditer(re.escape(PLOT_MARK), self.text)]
        places = self.places or (marks if len(marks) == len(self.plots) else [])
        text, start = "", 0
        for end, number in sorted((end, number) for number, end in enumerate(places, 1)):
            above, plot = self.text[start:end], f"![](plot:{number})"
            if above.endswith(PLOT_MARK):
                text += above.removesuffix(PLOT_MARK) + plot
            else:
                text += f"{above}\n\n{plot}\n\n"
            start = end
        return text + self.text[start:]

    @property
    def text_and_output(self) -> str:
        return f"{self.text}\n\n{self.printed}".strip("\n")

    @property
    def summary(self) -> str:
        counts = [_counted(len(self.text.split()), "word"), _counted(len(self.plots), "plot")]
        if self.printed:
            counts.insert(1, _counted(self.printed.count("\n") + 1, "printed line"))
        return f"{', '.join(counts[:-1])} and {counts[-1]}, in {' and '.join(self.paths[:3])}"


def read_answer(upload: Path, name: str, open_zips: bool = True) -> WrittenAnswer:
    """The answer to one question in an upload. Raises Refusal if that is past its limits."""
    return answer_in(Upload(upload, open_zips), name)


def answer_in(files: Iterable[tuple[str, bytes]], name: str) -> WrittenAnswer:
    """The answer in these files. Where several hold one, the marker gets them all."""
    answer = WrittenAnswer()
    # Each by its text, with the first file that has it.
    texts: dict[str, str] = {}
    printed: dict[str, str] = {}
    code: dict[str, str] = {}
    # For each plot, its own file's text and its place in that.
    places: list[tuple[str, int]] = []
    for path, content in files:
        source = content.decode("utf-8-sig", "replace")
        is_notebook = bool(re.match(r'\s*\{\s*"', source))
        if name not in source or not (is_notebook or is_named_as_code(path)):
            continue
        found = found_in_notebook(source, name) if is_notebook else found_in_script(source, name)
        text, output = _text_of(found.texts), _joined(found.printed)
        for image in found.images[:_MAX_IMAGES]:
            _add_plot(answer, image.encoded)
            if len(answer.plots) > len(places):
                places.append((text[:MAX_CHARACTERS], _place_of(image, found.texts)))
        answer.problems += found.problems
        if text or output or found.images:
            answer.paths.append(path)
        for by_text, own in ((texts, text), (printed, output), (code, _joined(found.code))):
            if own:
                by_text.setdefault(own[: MAX_CHARACTERS + 1], path)
    answer.text, answer.printed, answer.code = map(_labelled, (texts, printed, code))
    answer.places = [answer.text.find(text) + place for text, place in places]
    for what, whole in (("text", answer.text), ("printed output", answer.printed)):
        if len(whole) > MAX_CHARACTERS:
            answer.problems.append(
                f"The {what} is cut at {MAX_CHARACTERS:,} characters, the limit."
            )
    answer.text, answer.printed, answer.code = (
        each[:MAX_CHARACTERS] for each in (answer.text, answer.printed, answer.code)
    )
    answer.problems = list(dict.fromkeys(answer.problems))
    return answer


def _text_of(pieces: list[str]) -> str:
    """The cells' texts as one, without the hand-out's placeholder."""
    text = _joined(map(str.strip, pieces))
    return re.sub(rf"[*_]?{re.escape(PLACEHOLDER)}[*_]?", "", text).strip()


def _place_of(image: FoundImage, pieces: list[str]) -> int:
    """How many characters of the cells' text come before an image, with its own mark."""
    above = pieces[: image.texts]
    if image.mark:
        between_marks = pieces[image.texts].split(PLOT_MARK, image.mark)[: image.mark]
        above.append(PLOT_MARK.join(between_marks) + PLOT_MARK)
    return len(_text_of(above))


def _joined(pieces: Iterable[str]) -> str:
    """The pieces as paragraphs. A table's first line keeps its indentation."""
    return "\n\n".join(each.strip("\n").rstrip() for each in pieces if each.strip())


def _labelled(paths: dict[str, str]) -> str:
    """The texts, which are the keys, each under its file's name if there are several."""
    if len(paths) == 1:
        return next(iter(paths))
    return "\n\n".join(f"In {path}:\n{text}" for text, path in paths.items())


def _counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number or 'no'} {noun}s"


def _add_plot(answer: WrittenAnswer, encoded: str) -> None:
    """Add an image to the answer's plots, or the reason why not to its problems."""
    try:
        content = content_of(encoded)
        image = image_in(content) if len(content) <= MAX_PLOT_BYTES else None
    except ValueError:
        answer.problems.append(
            "An image is left out: it must be an SVG, PNG or JPEG that is pasted into the cell, or "
            "a cell's output, and not a link to a file."
        )
        return
    if image and image.address in answer.plots:
        return
    size = len(content) + sum(map(len, answer.plots)) * 3 // 4
    has_room = len(answer.plots) < MAX_PLOTS and size <= MAX_PLOT_BYTES
    if image and has_room and image.pixels <= MAX_PIXELS:
        answer.plots.append(image.address)
    else:
        answer.problems.append(_TOO_LARGE)
