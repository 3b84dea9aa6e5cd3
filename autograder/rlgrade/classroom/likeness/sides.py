"""Two submissions side by side, with what they share marked.

The code is read from the kept uploads, since an extract leaves out most comments.
"""

from __future__ import annotations

import re
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from rlgrade.classroom.likeness.copies import HandedOut
from rlgrade.classroom.likeness.phrases import (
    marked_words,
    phrases_of,
    phrases_of_words,
    shared_lines,
)
from rlgrade.classroom.roster.students import ClassSubmission
from rlgrade.classroom.store.extracts import Extract, definitions_in, stored_extract
from rlgrade.classroom.store.folder import OutFolder
from rlgrade.classroom.store.kept_work import kept_upload
from rlgrade.classroom.store.record import Copy, Record
from rlgrade.faults import GraderFault
from rlgrade.judge.results import printable
from rlgrade_core.upload.files import Refusal
from rlgrade_core.upload.sources import read_sources

_MAX_LINES = 2_000
_MAX_LINE = 500
_MAX_GIVEN_LINES = 2


class Piece(NamedTuple):
    """A line of code, or a stretch of an answer. What is "given" is the hand-out's."""

    text: str
    kind: Literal["own", "shared", "given"]


class Sides(NamedTuple):
    """Both submissions' versions of one definition or answer."""

    name: str
    is_code: bool
    pieces: list[list[Piece]]


class SideBySide:
    """Sets out the copies of one class."""

    def __init__(self, record: Record, out: OutFolder) -> None:
        self._record, self._out = record, out
        questions = {name: each.text for name, each in record.questions.items()}
        self._handed_out = HandedOut(record.comparison.handed_out, questions)
        self._given = _commented_definitions(record.comparison.handed_out)

    def of(self, copy: Copy) -> list[Sides]:
        """What is alike in a copy's first two submissions."""
        works = [(self._record.roster.submissions[key], self._out) for key in copy.submissions[:2]]
        if earlier := copy.earlier:
            folder = OutFolder(Path(earlier.folder))
            folder.scratch = self._out.scratch  # nothing is written to that year's folder
            works[1:] = [(ClassSubmission(earlier.submission, {}, work=earlier.work), folder)]
        extracts = [stored_extract(*each) or Extract() for each in works]
        names = self._record.written_questions if copy.is_identical else copy.answers
        sides = [self._answers(name, extracts) for name in names]
        if copy.likeness or copy.is_identical:
            sides += self._code([self._definitions_of(*each) for each in works], extracts)
        return [each for each in sides if any(x.kind != "given" for y in each.pieces for x in y)]

    def _answers(self, name: str, extracts: list[Extract]) -> Sides:
        texts = [x.answers[name].text if name in x.answers else "" for x in extracts]
        both = np.intersect1d(phrases_of_words(texts[0]), phrases_of_words(texts[1]))
        shared = np.setdiff1d(both, self._handed_out.questions.get(name, both[:0]))
        pieces = [
            [Piece(words, "shared" if is_shared else "own") for words, is_shared in marked]
            for marked in (marked_words(text, shared) for text in texts)
        ]
        return Sides(name, False, pieces)

    def _definitions_of(self, work: ClassSubmission, folder: OutFolder) -> dict[str, list[str]]:
        with suppress(GraderFault, Refusal), kept_upload(work, folder) as upload:
            files = read_sources(upload, list(self._record.points)).files
            code = "\n".join(cell.text for cells in files.values() for cell in cells)
            return _commented_definitions(code)
        return {}

    def _code(self, both: list[dict[str, list[str]]], extracts: list[Extract]) -> list[Sides]:
        one, other = (phrases_of(each.definitions) for each in extracts)
        phrases = np.setdiff1d(np.intersect1d(one, other), self._handed_out.code)
        sides = []
        for name in both[0] | both[1]:
            versions = [each.get(name, []) for each in both]
            given = {line.strip() for line in self._given.get(name, [])} | {""}
            same = {x.strip() for x in versions[0]} & {x.strip() for x in versions[1]}
            pieces = []
            for lines in versions:
                shared = set(same)
                for _, code in definitions_in("\n".join(lines)):
                    shared.update(line.strip() for line in shared_lines(code, phrases))
                pieces.append(_folded([self._piece(line, given, shared) for line in lines]))
            sides.append(Sides(name, True, pieces))
        return sides

    def _piece(self, line: str, given: set[str], shared: set[str]) -> Piece:
        text = line.strip()
        if text in given or (line.startswith("#") and text in self._handed_out.lines):
            return Piece(line, "given")
        return Piece(line, "shared" if text in shared else "own")


def _commented_definitions(code: str) -> dict[str, list[str]]:
    """The lines of the last definition of each name, after the comments that stand above it."""
    found: dict[str, list[str]] = {}
    comments: list[str] = []
    lines: list[str] = []
    for line in [printable(x, _MAX_LINE) for x in code.split("\n") if x.strip()][:_MAX_LINES]:
        if line.startswith(("#", "@")):
            comments.append(line)
        elif start := re.match(r"(?:def|class) +(\w+)", line):
            found[start[1]] = lines = [*comments, line]
            comments = []
        elif lines and line.startswith((" ", "\t", ")")):
            lines += [*comments, line]
            comments = []
        else:
            lines = []
    return found


def _folded(pieces: list[Piece]) -> list[Piece]:
    """The lines without the hand-out's prose, and with each long run of its code cut short."""
    kept = []
    for kind, run in groupby(pieces, lambda piece: piece.kind):
        lines = [each for each in run if kind != "given" or not each.text.startswith("#")]
        if kind == "given" and len(lines) > _MAX_GIVEN_LINES:
            lines = [lines[0], Piece(f"    … {len(lines) - 1} lines of the hand-out", "given")]
        kept += lines
    return kept
