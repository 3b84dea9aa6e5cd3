"""Code as a set of phrases: short runs of tokens, which renaming and comments do not change."""

from __future__ import annotations

import builtins
import keyword
import re
import zlib
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

Phrases = NDArray[np.uint64]

PHRASE_TOKENS = 8
# A name stands for how far back it was last used, if that is within so many tokens.
_MEMORY = 16
_KEPT_NAMES = {*keyword.kwlist, *dir(builtins)}
# Round brackets and commas are left out, since a formatter adds and drops them.
_TOKEN = re.compile(
    r"""(?P<comment>#.*)|(?P<string>[rbf]{0,2}(?:"[^"\n]*"?|'[^'\n]*'?))"""
    r"|(?P<attribute>\.[^\W\d]\w*)|(?P<name>[^\W\d]\w*)|\d[\w.]*|[^\s(),;\\]"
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
    if len(tokens) < PHRASE_TOKENS:
        return np.empty(0, np.uint64), lines
    windows = np.lib.stride_tricks.sliding_window_view(np.array(tokens, np.uint64), PHRASE_TOKENS)
    return windows @ _WEIGHTS, lines


def phrases_of(definitions: Iterable[tuple[str, str]]) -> Phrases:
    """The phrases of these definitions, sorted and each once."""
    found = [phrases_with_lines(code)[0] for _, code in definitions]
    return np.unique(np.concatenate([np.empty(0, np.uint64), *found]))


def marked_lines(code: str, others: Phrases) -> list[tuple[str, bool]]:
    """Each line, and whether most of it lies in phrases that the other code has too."""
    phrases, lines = phrases_with_lines(code)
    is_shared = np.zeros(len(lines))
    for start in np.flatnonzero(np.isin(phrases, others)):
        is_shared[start : start + PHRASE_TOKENS] = 1
    texts = code.split("\n")
    votes = np.bincount(np.array(lines, int), 2 * is_shared - 1, len(texts))
    return [(text, bool(vote > 0)) for text, vote in zip(texts, votes)]
