"""Submissions that are alike enough for a person to compare. No score depends on this.

Short solutions resemble each other by chance, so only what few others share is evidence. That also
bounds the work: a phrase is followed to a fixed number of submissions at most.
"""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from rlgrade.cache import cached, key_of
from rlgrade.classroom.likeness.phrases import Phrases, marked_lines, phrases_of
from rlgrade.classroom.scores.row import Row
from rlgrade.classroom.store.extracts import Extract, definitions_in, stored_extract
from rlgrade.classroom.store.folder import OutFolder
from rlgrade.classroom.store.record import Copy, Record
from rlgrade.files import as_json

# The likeness that it takes, by the number of rare bugs that are shared.
_ALIKE = (0.85, 0.7, 0.5)
# How many rare phrases must be shared, whatever the likeness: about twenty lines.
_EVIDENCE = 160
# The most submissions that have a rare phrase, and a rare bug.
_RARE_PHRASE = 12
_RARE_BUG = 4


class OwnCode(NamedTuple):
    """A submission's own phrases, and the digest of each wrong function's behaviour."""

    phrases: Phrases
    bugs: Mapping[str, str]


def copies_among(works: Mapping[str, OwnCode]) -> list[Copy]:
    """The pairs and groups of submissions that are alike, the likest first."""
    same: dict[bytes, list[str]] = defaultdict(list)
    holders: dict[tuple[str, str], int] = defaultdict(int)
    for key, work in works.items():
        if len(work.phrases) >= _EVIDENCE:
            same[work.phrases.tobytes()].append(key)
        for bug in work.bugs.items():
            holders[bug] += 1
    # Identical work counts once, or a solution that many have passed round would not be rare.
    groups, copies = list(same.values()), []
    for i, j in _sharing_rare_phrases([works[keys[0]].phrases for keys in groups]):
        keys = groups[i] if i == j else [groups[i][0], groups[j][0]]
        if len(keys) == 1:
            continue
        one, other = works[keys[0]], works[keys[1]]
        shared = np.intersect1d(one.phrases, other.phrases, assume_unique=True)
        likeness = len(shared) / min(len(one.phrases), len(other.phrases))
        bugs = [
            name
            for name, bug in one.bugs.items()
            if other.bugs.get(name) == bug and holders[name, bug] <= _RARE_BUG
        ]
        if likeness >= _ALIKE[min(len(bugs), len(_ALIKE) - 1)]:
            copies.append(Copy(keys, round(likeness, 2), bugs))
    return sorted(copies, key=lambda each: (-each.likeness, each.submissions))


def _sharing_rare_phrases(works: list[Phrases]) -> Iterator[tuple[int, int]]:
    """Yields the positions of each two works that share enough rare phrases, the lower first.

    A work with enough of them also pairs with itself.
    """
    if not works:
        return
    from scipy.sparse import csr_array

    _, phrase, holders = np.unique(np.concatenate(works), return_inverse=True, return_counts=True)
    owner = np.repeat(np.arange(len(works)), [len(each) for each in works])
    is_rare = holders[phrase] <= _RARE_PHRASE
    has = csr_array(
        (np.ones(is_rare.sum(), np.int32), (owner[is_rare], phrase[is_rare])),
        shape=(len(works), len(holders)),
    )
    shared = (has @ has.T).tocoo()
    is_enough = (shared.data >= _EVIDENCE) & (shared.row <= shared.col)
    yield from zip(shared.row[is_enough].tolist(), shared.col[is_enough].tolist())


def copies_in_class(record: Record, rows: list[Row], handed_out: str, out: OutFolder) -> list[Copy]:
    """The copies among the submissions that count. The `handed_out` code is nobody's own."""
    code, bugs = {}, {}
    for outcome in (row.outcome for row in rows):
        if outcome.submission and (extract := stored_extract(outcome.submission, out)):
            key = outcome.submission.key
            code[key] = extract.definitions
            bugs[key] = {
                n: bug for n, bug in outcome.behaviours.items() if n not in record.questions
            }
    keys, given = list(code), list(definitions_in(handed_out))

    def compare() -> bytes:
        common = phrases_of(given)
        works = {
            key: OwnCode(np.setdiff1d(phrases_of(code[key]), common, assume_unique=True), bugs[key])
            for key in keys
        }
        # The cache lies outside the out folder, so it gets positions in place of names.
        return as_json(
            [
                [[*map(keys.index, x.submissions)], x.likeness, x.rare_bugs]
                for x in copies_among(works)
            ]
        )

    found = json.loads(cached("copies", key_of([], code, bugs, given), compare))
    copies = [Copy([keys[i] for i in positions], *evidence) for positions, *evidence in found]
    # A student who has changed groups may have a hand in both.
    authors = {key: {each.key for each in own} for key, own in record.roster.authors().items()}
    return [x for x in copies if not set.intersection(*(authors[key] for key in x.submissions))]


def side_by_side(copy: Copy, record: Record, out: OutFolder) -> list[list[list[tuple[str, bool]]]]:
    """For each name that a copy's first two submissions define, both sides' marked lines."""
    submissions = (record.roster.submissions[key] for key in copy.submissions[:2])
    sides = [(stored_extract(each, out) or Extract()).definitions for each in submissions]
    others = [phrases_of(side) for side in reversed(sides)]
    by_name: dict[str, list[list[tuple[str, bool]]]] = {}
    for position, side in enumerate(sides):
        for name, code in dict.fromkeys(side):
            by_name.setdefault(name, [[], []])[position] += marked_lines(code, others[position])
    return list(by_name.values())
