"""The figures that an assignment's text shows: image files in or below the folder of that text."""

from __future__ import annotations

import base64
import posixpath
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote

from rlgrade.faults import SetupError
from rlgrade_core.written.markdown import replace_images

MAX_FIGURE_BYTES = 2_000_000
_KINDS = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".gif": "gif", ".svg": "svg+xml"}
# A web address, or a picture that the text itself holds.
_NO_FILE = re.compile(r"[A-Za-z][\w+.-]+:|//")
_EMBEDDED = re.compile(r"!\[([^][]*)\]\((data:image/[\w+]+;base64,[\w+/=]+)\)")


class Figure(NamedTuple):
    """An image file. `name` is its path from the folder of the text that shows it."""

    name: str
    path: Path

    def read(self) -> bytes:
        """Its content. Raises SetupError if it cannot be handed out."""
        if self.path.suffix.lower() not in _KINDS:
            raise SetupError(f"The figure {self.path} must be a PNG, JPEG, GIF or SVG file.")
        if not self.is_below_its_text or not self.path.is_file():
            raise SetupError(
                f"The figure {self.name} must lie in or below the folder of the text that shows "
                f"it. It was looked for at {self.path}."
            )
        if self.path.stat().st_size > MAX_FIGURE_BYTES:
            raise SetupError(
                f"The figure {self.path} is larger than {MAX_FIGURE_BYTES // 10**6} MB, the limit."
            )
        return self.path.read_bytes()

    @property
    def is_below_its_text(self) -> bool:
        return not (self.name.startswith(("/", "../")) or self.name in (".", ".."))

    @property
    def data_address(self) -> str:
        """A `data:` address that holds the whole image."""
        content = base64.b64encode(self.read()).decode()
        return f"data:image/{_KINDS[self.path.suffix.lower()]};base64,{content}"


def relinked(markdown: str, folder: Path, address: Callable[[Figure], str | None]) -> str:
    """The text with a new address for each figure. None leaves a figure as it was written."""

    def replacement(written: str, description: str) -> str | None:
        if _NO_FILE.match(written):
            return None
        name = posixpath.normpath(unquote(written).replace("\\", "/"))
        new = address(Figure(name, folder / name))
        description = re.sub(r"[][]", "", description)
        return new and f"![{description}]({quote(new, safe='/:;,+=')})"

    return replace_images(markdown, replacement)


def figures_in(markdown: str, folder: Path) -> list[Figure]:
    found: list[Figure] = []
    relinked(markdown, folder, found.append)
    return found


def around_figures(text: str) -> list[tuple[str, str, str]]:
    """Each stretch of text, with the description and the data address of the figure after it."""
    parts = [*_EMBEDDED.split(text), "", ""]
    return list(zip(parts[::3], parts[1::3], parts[2::3]))
