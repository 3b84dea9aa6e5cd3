"""What the pages show of a submission itself: its definitions and its written answers."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from pydantic import TypeAdapter

from rlgrade.classroom.roster.students import ClassSubmission
from rlgrade.classroom.store.folder import OutFolder
from rlgrade.files import write_if_changed
from rlgrade.judge.results import printable
from rlgrade_core.upload.files import Refusal
from rlgrade_core.upload.sources import read_sources
from rlgrade_core.written.answer import WrittenAnswer, read_answer

_MAX_CODE = 100_000
# A definition goes on while lines are indented, blank, comments, or close its bracket.
_DEFINITION = re.compile(r"^(?:def|class) +(\w+).*(?:\n(?:[ \t#)].*|$))*", re.MULTILINE)
_DOCSTRING = re.compile(r"""(?s)(?<=:\n)[ \t]+r?("{3}|'{3}).*?(?:\1\n?|\Z)""")


@dataclass
class Extract:
    """A submission's top-level functions and classes, each with its name, and its answers."""

    definitions: list[tuple[str, str]] = field(default_factory=list)
    answers: dict[str, WrittenAnswer] = field(default_factory=dict)


_EXTRACT = TypeAdapter(Extract)


def definitions_in(code: str) -> Iterator[tuple[str, str]]:
    """Yields each top-level definition's name and text, without docstrings.

    A pattern finds them, since student code is never compiled outside the sandbox.
    """
    for match in _DEFINITION.finditer(code):
        lines = _DOCSTRING.sub("", match[0]).split("\n")
        yield match[1], "\n".join(each for each in lines if each.strip() and each[0] != "#")


def extract_of(upload: Path, names: Sequence[str], written: Sequence[str]) -> Extract:
    """Reads an upload's definitions, and its answers to the `written` questions."""
    extract, room = Extract(), _MAX_CODE
    with suppress(Refusal):
        for name in written:
            answer = extract.answers[name] = read_answer(upload, name)
            answer.text, answer.printed = printable(answer.text), printable(answer.printed)
            answer.code, answer.paths = printable(answer.code), [*map(printable, answer.paths)]
            answer.problems = [*map(printable, answer.problems)]
        for cells in read_sources(upload, names).files.values():
            last = dict(each for cell in cells for each in definitions_in(cell.text))
            for name, code in last.items():
                if (room := room - len(code)) > 0:
                    extract.definitions.append((name, printable(code)))
    return extract


def save_extract(extract: Extract, submission: ClassSubmission, out: OutFolder) -> None:
    write_if_changed(out.extracts / submission.file_name, json.dumps(asdict(extract)).encode())


def stored_extract(submission: ClassSubmission | None, out: OutFolder) -> Extract | None:
    """A submission's extract. None if it is gone or damaged."""
    if submission:
        with suppress(FileNotFoundError, ValueError):
            return _EXTRACT.validate_json((out.extracts / submission.file_name).read_bytes())
    return None
