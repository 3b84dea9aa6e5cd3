"""Comparing a class's submissions with each other, and with those of earlier years."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from rlgrade.cache import cached, key_of
from rlgrade.classroom.likeness.copies import (
    ANSWER_EVIDENCE,
    CODE_EVIDENCE,
    HandedOut,
    copies_among,
)
from rlgrade.classroom.roster.students import Roster
from rlgrade.classroom.scores.row import Row
from rlgrade.classroom.scores.standings import rows_by_submission
from rlgrade.classroom.store.extracts import Extract, stored_extract
from rlgrade.classroom.store.folder import OutFolder
from rlgrade.classroom.store.record import Copy, EarlierWork, Record
from rlgrade.faults import SetupError
from rlgrade.files import as_json


def earlier_work(record: Record) -> list[tuple[EarlierWork, Extract]]:
    """Each student's last work in the earlier years' folders. Raises SetupError if one has none."""
    found: dict[tuple[str, str], tuple[EarlierWork, Extract]] = {}
    for path in record.comparison.earlier_folders:
        folder = OutFolder(Path(path))
        roster = earlier.roster if (earlier := folder.record()) else Roster("plain")
        latest = {}
        for student in roster.students.values():
            for submission in (roster.submissions[key] for key in student.submissions):
                extract = _words_and_code(stored_extract(submission, folder))
                if extract != Extract():
                    work = EarlierWork(path, submission.key, submission.work, student.name)
                    latest[student.key] = work, extract
        if not latest:
            raise SetupError(
                f"--earlier: {path} has no graded work. Give the --out folder of that year's "
                "rlgrade class, which can be run on that year's export now."
            )
        found |= {(path, work.submission): (work, extract) for work, extract in latest.values()}
    return list(found.values())


def compare(
    record: Record, rows: list[Row], earlier: list[tuple[EarlierWork, Extract]], out: OutFolder
) -> None:
    """Sets the record's copies, and the counts of its comparison, from the work that counts."""
    keys, works, comparison = [], [], record.comparison
    for key, positions in rows_by_submission(rows).items():
        outcome = rows[positions[0]].outcome
        if outcome.status == "graded" and (extract := stored_extract(outcome.submission, out)):
            bugs = {n: bug for n, bug in outcome.behaviours.items() if n not in record.questions}
            keys.append(key)
            works.append((_words_and_code(extract), bugs))
    works += [(extract, {}) for _, extract in earlier]
    questions = {name: x.text for name, x in record.questions.items() if x.is_written}
    inputs = works, len(keys), comparison.handed_out, questions
    found = json.loads(cached("copies", key_of([], *inputs), lambda: _search(*inputs)))
    comparison.submissions, comparison.earlier_submissions = len(keys), len(earlier)
    comparison.short_code, comparison.short_answers = found["short_code"], found["short_answers"]
    in_class, across_years = [], []
    authors = {key: {each.key for each in own} for key, own in record.roster.authors().items()}
    for copy in (Copy(**each) for each in found["copies"]):
        positions = [int(each) for each in copy.submissions]
        own = [keys[i] for i in positions if i < len(keys)]
        # A student who has changed groups may have a hand in both.
        if own and not set.intersection(*(authors[key] for key in own)):
            in_class.append(replace(copy, submissions=own))
        if own and positions[-1] >= len(keys):
            source, _ = earlier[positions[len(own)] - len(keys)]
            across_years.append(replace(copy, submissions=own, earlier=source))
    record.copies, comparison.earlier_copies = _merged(in_class), _merged(across_years)


def _merged(copies: list[Copy]) -> list[Copy]:
    """The copies, with one entry for all the evidence about the same submissions."""
    merged: dict[tuple[str, ...], Copy] = {}
    for copy in copies:
        key = (*copy.submissions, repr(copy.earlier))
        known = merged.get(key, copy)
        merged[key] = replace(
            max(known, copy, key=lambda each: each.likeness),
            answers=copy.answers | known.answers,
            is_identical=known.is_identical or copy.is_identical,
        )
    return list(merged.values())


def _words_and_code(extract: Extract | None) -> Extract:
    """An extract without its plots, so that several classes' fit in memory."""
    if not extract:
        return Extract()
    answers = {name: replace(x, plots=[]) for name, x in extract.answers.items() if x.text}
    return Extract(extract.definitions, answers)


def _search(
    works: list[tuple[Extract, dict[str, str]]], size: int, code: str, questions: Mapping[str, str]
) -> bytes:
    """The copies among works, of which the first `size` are this class's, as JSON.

    The cache lies outside the out folder, so it gets positions in place of names.
    """
    handed_out = HandedOut(code, questions)
    own = [handed_out.own_work(*each) for each in works]
    copies = copies_among({str(position): work for position, work in enumerate(own)})
    answers = [each for work in own[:size] for each in work.answers.items()]
    return as_json(
        {
            "copies": [vars(each) for each in copies],
            "short_code": sum(len(work.code) < CODE_EVIDENCE for work in own[:size]),
            "short_answers": Counter(name for name, x in answers if len(x) < ANSWER_EVIDENCE),
        }
    )


def note_earlier_copies(rows: list[Row], record: Record) -> None:
    """Gives a note to each student whose work is like some from an earlier year."""
    positions = rows_by_submission(rows)
    for copy in record.comparison.earlier_copies:
        for position in (each for key in copy.submissions for each in positions[key]):
            rows[position].notes.append(f"Compare with {copy.earlier}: {copy.evidence}.")


def coverage_of(record: Record) -> str:
    """Tells staff how much work was compared, and how much was too short for that."""
    comparison = record.comparison
    if not comparison.submissions:
        return ""
    said = f"{comparison.submissions} submission(s) were compared with each other"
    if comparison.earlier_submissions:
        said += f" and with {comparison.earlier_submissions} from earlier years"
    short = [f"{count} answer(s) to {name}" for name, count in comparison.short_answers.items()]
    if comparison.short_code:
        short.insert(0, f"the code of {comparison.short_code}")
    if not short:
        return f"{said}. None was too short."
    return f"{said}. Too short to compare, unless whole uploads are identical: {', '.join(short)}."
