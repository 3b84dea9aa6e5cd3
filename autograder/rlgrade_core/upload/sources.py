"""The text of an upload's code, as cells. A `.py` file is one cell. Nothing is parsed here."""

from __future__ import annotations

import json
import posixpath
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from rlgrade_core.upload.files import MB, Refusal, Upload, is_named_as_code
from rlgrade_core.upload.magics import (
    WrittenFile,
    as_identifier,
    script_as_python,
    without_line_magics,
    written_files,
)

MAX_CODE_CHARACTERS = 2 * MB
MAX_CODE_LINES = 20_000
MAX_CODE_FILES = 500
MAX_NOTEBOOK_ITEMS = 5_000_000
_LOOKS_LIKE_CODE = r"(?m)^(?:def |class |import |from \S+ import |\w+ ?= ?\S)"
_IMPORT = r"(?:\bfrom [\w.]+ +)?import(?:\\\n|[^\n(])*(?:\([^)]*)?"


class Cell(NamedTuple):
    """A notebook's cell, with its `number` from 1, or a whole `.py` file, whose number is 0."""

    number: int
    text: str
    is_code: bool = True


class Sources(NamedTuple):
    """The files that mention a graded name or that those may import, and those not readable."""

    files: dict[str, list[Cell]]
    problems: list[str]


def read_sources(path: Path, names: Sequence[str], open_zips: bool = True) -> Sources:
    """The code of an upload for these graded names. Raises Refusal if it holds none."""
    upload = Upload(path, open_zips)
    files: dict[str, list[Cell]] = {}
    # Files that only repeat cells which have run. They count only where they are imported.
    copies: dict[str, list[Cell]] = {}
    problems: list[str] = []
    for name, content in upload:
        try:
            cells = _cells(name, content)
        except Refusal as problem:
            is_package_mark = posixpath.basename(name) == "__init__.py" and not content.strip()
            if is_named_as_code(name) and not is_package_mark:
                problems.append(str(problem))
            continue
        files[name] = cells
        for written_path, parts in _files_written_by(name, cells).items():
            home = copies if all(each.is_run_too for each in parts) else files
            home[written_path] = [Cell(0, "\n".join(each.text for each in parts))]
    mentioning = [name for name, cells in files.items() if _mentions(name, cells, names)]
    problems += [f"Not read: {each}." for each in upload.unreadable[:10]]
    if not mentioning:
        raise Refusal(" ".join(problems[:10]) or _nothing_found(files, upload.passed_over, names))
    return Sources(_with_modules(mentioning, copies | files), problems[:10])


def _mentions(file: str, cells: list[Cell], names: Sequence[str]) -> bool:
    """Whether a file may hold work. One that may be a log or a note must define a name."""
    if is_named_as_code(file):
        return any(name in cell.text for cell in cells for name in names)
    defines = rf"(?m)^(?:def )?(?:{'|'.join(map(re.escape, names))}) *[(=]"
    return any(re.search(defines, cell.text) for cell in cells)


def _cells(name: str, content: bytes) -> list[Cell]:
    text = content.decode("utf-8-sig", "surrogateescape")
    if not text or text.isspace():
        raise Refusal(f"{name} is empty ({len(content)} bytes).")
    if "\0" in text:
        raise Refusal(
            f"{name} is not text that Python can read: it is UTF-16, or binary. Save it as UTF-8."
        )
    if re.match(r"\s*[{<]" if name.lower().endswith(".ipynb") else r'\s*\{\s*"', text):
        return _notebook_cells(name, text)
    if text.startswith("{\\rtf"):
        raise Refusal(f"{name} was saved as rich text (RTF). Save it as plain text.")
    return [Cell(0, _unix_lines(text))]


def _notebook_cells(name: str, text: str) -> list[Cell]:
    if sum(map(text.count, ",[{")) > MAX_NOTEBOOK_ITEMS:
        raise Refusal(f"{name} has more outputs than the limit allows. Clear them and save again.")
    try:
        notebook = json.loads(text)
        cells = (notebook if "cells" in notebook else notebook["worksheets"][0])["cells"]
        found = []
        for number, cell in enumerate(cells, 1):
            source = _unix_lines("".join(cell.get("source") or cell.get("input") or ""))
            is_code = cell.get("cell_type", "code") == "code"
            # One stray key press turns a code cell into text.
            if is_code or (len(source) < MB / 20 and re.search(_LOOKS_LIKE_CODE, source)):
                found.append(Cell(number, source, is_code))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        if "\n<<<<<<< " in f"\n{text}":
            raise Refusal(
                f"{name} holds a merge conflict (lines that start with <<<<<<<), so Jupyter cannot "
                "open it. Keep one version, and hand it in again."
            ) from None
        raise Refusal(
            f"{name} is not a notebook that Jupyter can open: its JSON is damaged or cut off. "
            "Save or download it again."
        ) from None
    return [cell for cell in found if cell.text.strip()]


def _unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _files_written_by(name: str, cells: list[Cell]) -> dict[str, list[WrittenFile]]:
    """The parts of each module that a notebook's cells write, by path."""
    written: dict[str, list[WrittenFile]] = {}
    for part in (each for cell in cells for each in written_files(cell.text)):
        path = posixpath.normpath(posixpath.join(posixpath.dirname(name), part.file))
        if not part.appends:
            written.pop(path, None)
        written.setdefault(path, []).append(part)
    return written


def module_stem(path: str) -> str | None:
    """A module's path without its ending, which a browser or an editor may have added to."""
    folder, name = posixpath.split(path)
    match = re.fullmatch(r"(.+?)(?: ?\(\d+\))?\.(?:py|ipynb)(?:\.txt)?", name, re.IGNORECASE)
    return posixpath.join(folder, as_identifier(match[1])) if match else None


def _with_modules(wanted: list[str], files: dict[str, list[Cell]]) -> dict[str, list[Cell]]:
    """The wanted files and those that they may import. Raises Refusal past the limits."""
    by_module_name: dict[str, list[str]] = {}
    for name in files:
        if stem := module_stem(name):
            module = posixpath.basename(stem.removesuffix("/__init__"))
            by_module_name.setdefault(module, []).append(name)
    kept: dict[str, list[Cell]] = {}
    characters = lines = 0
    while wanted:
        name = wanted.pop()
        if name in kept or name not in files:
            continue
        characters += sum(len(cell.text) for cell in files[name])
        lines += sum(cell.text.count("\n") + 1 for cell in files[name])
        for size, limit, unit in (
            (characters, MAX_CODE_CHARACTERS, "characters"),
            (lines, MAX_CODE_LINES, "lines"),
            (len(kept) + 1, MAX_CODE_FILES, "files"),
        ):
            if size > limit:
                raise Refusal(
                    f"The upload has more than {limit:,} {unit} of code, which is the limit. "
                    "Hand in only your own work."
                )
        kept[name] = [cell._replace(text=_compilable(cell.text)) for cell in files[name]]
        wanted.append(posixpath.join(posixpath.dirname(name), "__init__.py"))
        for cell in files[name]:
            for word in _words_imported(cell.text):
                wanted += by_module_name.pop(word, [])
    return dict(sorted(kept.items()))


def _compilable(text: str) -> str:
    """Replace NULs and bytes that are not UTF-8. Each byte keeps a letter, so names stay apart."""
    try:
        text.encode()
    except UnicodeEncodeError:
        text = re.sub("[\ud800-\udfff]", lambda match: chr(128 + ord(match[0]) % 128), text)
    return text.replace("\0", " ")


def _words_imported(text: str) -> set[str]:
    """Every word in the lines that import or `%run` something."""
    text = script_as_python(text)
    if "%run" in text:
        text = without_line_magics(text)
    return set(re.findall(r"\w+", " ".join(re.findall(_IMPORT, text))))


def _nothing_found(files: dict[str, list[Cell]], others: list[str], names: Sequence[str]) -> str:
    if not files and not others:
        return "The upload is empty: it holds no .py file or notebook."
    if not files:
        return f"The upload holds no .py file or notebook, only: {', '.join(others[:10])}."
    defined = [
        function
        for cells in files.values()
        for cell in cells
        for function in re.findall(r"^def (\w{1,60})", cell.text[:MB], re.MULTILINE)
    ]
    return (
        f"Nothing in {', '.join(list(files)[:10])} defines what this assignment asks for "
        f"({', '.join(names[:3])}, ...). "
        + (f"It defines {', '.join(defined[:6])}. " if defined else "")
        + "Is it another assignment's file?"
    )
