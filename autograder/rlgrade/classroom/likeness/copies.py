"""The search for submissions that are alike enough for a person to compare.

Short solutions resemble each other by chance, so only what few others share is evidence. That also
bounds the work: a phrase is followed to a fixed number of submissions at most.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from rlgrade.classroom.likeness.phrases import Phrases, phrases_of, phrases_of_words
from rlgrade.classroom.store.extracts import Extract, definitions_in
from rlgrade.classroom.store.record import Copy

# The likeness that code needs, by the number of rare bugs that are shared, and that an answer does.
_ALIKE_CODE = (0.85, 0.7, 0.5)
_ALIKE_ANSWER = 0.5
# How many rare phrases must be shared, whatever the likeness: about twenty lines, or 25 words.
CODE_EVIDENCE = 160
ANSWER_EVIDENCE = 20
# The most submissions that have a rare phrase, a rare bug, and a rare text.
_RARE_PHRASE = 12
_RARE_BUG = 4
_RARE_TEXT = 5


class OwnWork(NamedTuple):
    """What a submission holds that the hand-out does not."""

    code: Phrases
    # By question, for those that it answers.
    answers: Mapping[str, Phrases]
    # Its lines of code and its answers, word for word.
    text: tuple[str, ...]
    # The digest of each wrong function's behaviour.
    bugs: Mapping[str, str]


class HandedOut:
    """The code and the questions that students were given, which are nobody's own."""

    def __init__(self, code: str, questions: Mapping[str, str]) -> None:
        self.code = phrases_of(definitions_in(code))
        self.lines = {line.strip() for line in code.split("\n")} | {""}
        self.questions = {name: phrases_of_words(text) for name, text in questions.items()}

    def own_work(self, extract: Extract, bugs: Mapping[str, str]) -> OwnWork:
        texts = {name: x.text for name, x in extract.answers.items() if name in self.questions}
        answers = {
            name: np.setdiff1d(phrases_of_words(text), self.questions[name], assume_unique=True)
            for name, text in texts.items()
            if text
        }
        lines = [x.strip() for _, code in sorted(extract.definitions) for x in code.split("\n")]
        words = [word for name in sorted(texts) for word in texts[name].split()]
        text = (*(line for line in lines if line not in self.lines), *words)
        code = np.setdiff1d(phrases_of(extract.definitions), self.code, assume_unique=True)
        return OwnWork(code, answers, text, bugs)


def copies_among(works: Mapping[str, OwnWork]) -> list[Copy]:
    """The pairs and groups of submissions that are alike, each in the order of `works`."""
    found: dict[tuple[str, ...], Copy] = {}

    def copy_of(keys: list[str]) -> Copy:
        return found.setdefault(tuple(keys), Copy(keys, 0.0, []))

    by_text = defaultdict(list)
    for key, work in works.items():
        by_text[work.text].append(key)
    for text, keys in by_text.items():
        if text and 1 < len(keys) <= _RARE_TEXT:
            copy_of(keys).is_identical = True
    holders = Counter(bug for work in works.values() for bug in work.bugs.items())
    for keys, likeness in _sharing({key: x.code for key, x in works.items()}, CODE_EVIDENCE):
        shared = works[keys[0]].bugs.items() & works[keys[1]].bugs.items()
        bugs = sorted(name for name, bug in shared if holders[name, bug] <= _RARE_BUG)
        if likeness >= _ALIKE_CODE[min(len(bugs), len(_ALIKE_CODE) - 1)]:
            copy = copy_of(keys)
            copy.likeness, copy.rare_bugs = round(likeness, 2), bugs
    for name in sorted({name for work in works.values() for name in work.answers}):
        answers = {key: x.answers[name] for key, x in works.items() if name in x.answers}
        for keys, likeness in _sharing(answers, ANSWER_EVIDENCE):
            if likeness >= _ALIKE_ANSWER:
                copy_of(keys).answers[name] = round(likeness, 2)
    return sorted(found.values(), key=_likest_first)


def _likest_first(copy: Copy) -> tuple[float, list[str]]:
    return -max(copy.likeness + sum(copy.answers.values()), copy.is_identical), copy.submissions


def _sharing(works: Mapping[str, Phrases], evidence: int) -> Iterator[tuple[list[str], float]]:
    """Yields the keys of works that share enough rare phrases, and the share of the shorter one.

    Those with the very same phrases are one group. It counts once, or a solution that many have
    passed round would not be rare.
    """
    same: dict[bytes, list[str]] = defaultdict(list)
    for key, phrases in works.items():
        if len(phrases) >= evidence:
            same[phrases.tobytes()].append(key)
    if not same:
        return
    from scipy.sparse import csr_array

    groups = list(same.values())
    distinct = [works[keys[0]] for keys in groups]
    _, phrase, holders = np.unique(np.hstack(distinct), return_inverse=True, return_counts=True)
    owner = np.repeat(np.arange(len(distinct)), [len(each) for each in distinct])
    is_rare = holders[phrase] <= _RARE_PHRASE
    has = csr_array(
        (np.ones(is_rare.sum(), np.int32), (owner[is_rare], phrase[is_rare])),
        shape=(len(distinct), len(holders)),
    )
    rare = (has @ has.T).tocoo()
    is_enough = (rare.data >= evidence) & (rare.row <= rare.col)
    for i, j in zip(rare.row[is_enough].tolist(), rare.col[is_enough].tolist()):
        keys = groups[i] if i == j else [groups[i][0], groups[j][0]]
        if len(keys) > 1:
            shared = np.intersect1d(distinct[i], distinct[j], assume_unique=True)
            yield keys, len(shared) / min(len(distinct[i]), len(distinct[j]))
