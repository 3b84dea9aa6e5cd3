"""Code and prose as sets of phrases: the hashes of short runs of tokens, or of words.

Renaming and comments do not change code's phrases. Case and punctuation do not change prose's.
"""

from __future__ import annotations

import builtins
import keyword
import re
import zlib
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

Phrases = NDArray[np.uint64]

PHRASE_TOKENS = 8
PHRASE_WORDS = 4
# A name stands for how far back it was last used, if that is within so many tokens.
_MEMORY = 16
_KEPT_NAMES = {*keyword.kwlist, *dir(builtins)}
# Round brackets and commas are left out, since a formatter adds and drops them.
_TOKEN = re.compile(
    r"""(?P<comment>#.*)|(?P<string>[rbf]{0,2}(?:"[^"\n]*"?|'[^'\n]*'?))"""
    r"|(?P<attribute>\.[^\W\d]\w*)|(?P<name>[^\W\d]\w*)|\d[\w.]*|[^\s(),;\\]"
)
# Equations are left out, as everybody has the same. A Chinese or Japanese character is a word.
_WORD = re.compile(
    r"\$\$[^$]{1,1000}\$\$|\$[^$\n]{1,1000}\$|(?P<word>[\u3040-\u9fff]|[^\W\u3040-\u9fff]+)"
)
_WEIGHTS = np.array([pow(0x9E3779B97F4A7C15, n, 2**64) for n in range(PHRASE_TOKENS)], np.uint64)


# Many students have the same definition, and the report shows one beside several others.
@lru_cache(maxsize=512)
def phrases_with_lines(code: str) -> tuple[Phrases, list[int]]:
    """The hash of the phrase that starts at each token, and each token's line, from 0."""
    tokens: list[int] = []
    lines: list[int] = []
    last_use: dict[str, int] = {}
    for number, line in enumerate(code.split("\n")):
        for match in _TOKEN.finditer(line):
            kind, text = match.lastgroup, match[0]
            if kind == "name" and text not in _KEPT_NAMES:
                distance = len(tokens) - last_use.get(text, -_MEMORY)
                last_use[text] = len(tokens)
                tokens.append(min(distance, _MEMORY))
            elif kind != "comment":
                tokens.append(zlib.crc32(b'"' if kind == "string" else text.encode()))
            lines += [number] * (len(tokens) - len(lines))
    return _runs_of(tokens, PHRASE_TOKENS), lines


def _runs_of(tokens: list[int], length: int) -> Phrases:
    if len(tokens) < length:
        return np.empty(0, np.uint64)
    windows = np.lib.stride_tricks.sliding_window_view(np.array(tokens, np.uint64), length)
    return windows @ _WEIGHTS[:length]


def phrases_of(definitions: Iterable[tuple[str, str]]) -> Phrases:
    """The phrases of these definitions, sorted and each once."""
    found = [phrases_with_lines(code)[0] for _, code in definitions]
    return np.unique(np.concatenate([np.empty(0, np.uint64), *found]))


def shared_lines(code: str, shared: Phrases) -> list[str]:
    """The lines of which most lies in these phrases."""
    phrases, lines = phrases_with_lines(code)
    is_shared = _covered(len(lines), np.isin(phrases, shared), PHRASE_TOKENS)
    texts = code.split("\n")
    votes = np.bincount(np.array(lines, int), np.where(is_shared, 1, -1), len(texts))
    return [text for text, vote in zip(texts, votes) if vote > 0]


def phrases_of_words(text: str) -> Phrases:
    """The phrases of a written answer, sorted and each once."""
    return np.unique(_phrases_with_words(text)[0])


def marked_words(text: str, shared: Phrases) -> list[tuple[str, bool]]:
    """The text in stretches, each with whether it lies in these phrases."""
    phrases, words = _phrases_with_words(text)
    is_shared = _covered(len(words), np.isin(phrases, shared), PHRASE_WORDS)
    stretches, start = [], 0
    for is_marked, run in groupby(zip(words, is_shared), lambda pair: pair[1]):
        if is_marked:
            spans = [word.span() for word, _ in run]
            first, last = spans[0][0], spans[-1][1]
            stretches += [(text[start:first], False), (text[first:last], True)]
            start = last
    return [each for each in (*stretches, (text[start:], False)) if each[0]]


def _phrases_with_words(text: str) -> tuple[Phrases, list[re.Match[str]]]:
    words = [found for found in _WORD.finditer(text) if found["word"]]
    hashes = [zlib.crc32(word[0].casefold().encode()) for word in words]
    return _runs_of(hashes, PHRASE_WORDS), words


def _covered(size: int, starts_a_run: NDArray[np.bool_], length: int) -> NDArray[np.bool_]:
    """For each of so many tokens, whether it lies in one of the runs."""
    is_covered = np.zeros(size, bool)
    for start in np.flatnonzero(starts_a_run):
        is_covered[start : start + length] = True
    return is_covered
