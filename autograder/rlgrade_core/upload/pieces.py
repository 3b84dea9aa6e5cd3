"""Parsing as much of a text as is Python, in time that is linear in its length."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from rlgrade_core.portability.syntax import parse
from rlgrade_core.upload.magics import without_line_magics

# How many times over the text may be read in vain, for brackets and quotes that never close.
_REREADINGS = 8
_STARTS_STATEMENT = r"(?m)^(?!(?:else|elif|except|finally)\b)[^\s#)\]}]"
_NEVER_IN_BRACKETS = r"(?:def|class|import|from)\b"
_STRINGS = [rf"{q * 3}(?:\\.|[^\\])*?(?:{q * 3}|\\?\Z)|{q}(?:\\.|[^\\\n{q}])*{q}?" for q in "'\""]
_TOKEN = "|".join([*_STRINGS, r"#[^\n]*|\\\n|[][(){}\n]"])

Parsed = list[ast.stmt] | Exception


def parse_in_pieces(text: str) -> Iterator[tuple[int, str, Parsed]]:
    """Split a text into pieces that parse and pieces that do not; sound text is one piece.

    Yields the number of lines above each piece, its text, and its statements or its error.
    """
    whole = _parse(text)
    if not isinstance(whole, Exception):
        yield 0, text, whole
        return
    start = above = 0
    spare = _REREADINGS * len(text)
    while start < len(text):
        end = _next_unindented(text, start)
        result = _parse_with_magics(text[start:end])
        if isinstance(result, Exception) and spare > 0:
            further = _end_of_statement(text, start)
            joined = _parse_with_magics(text[start:further]) if further > end else result
            if isinstance(joined, Exception):
                spare -= further - start
            else:
                end, result = further, joined
        if isinstance(result, IndentationError) and (head := _sound_head(text[start:end], result)):
            end, result = start + len(head[0]), head[1]
        yield above, text[start:end], result
        above += text.count("\n", start, end)
        start = end


def _parse(text: str) -> Parsed:
    try:
        return parse(text).body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        return error


def _parse_with_magics(text: str) -> Parsed:
    result = _parse(text)
    if isinstance(result, Exception) and (python := without_line_magics(text)) != text:
        return _parse(python)
    return result


def _next_unindented(text: str, start: int) -> int:
    """Where the next unindented line starts. A decorator stays with what follows it."""
    while found := re.compile(_STARTS_STATEMENT).search(text, start + 1):
        if text[start] != "@":
            return found.start()
        start = found.start()
    return len(text)


def _end_of_statement(text: str, start: int) -> int:
    """The next unindented line that is in no bracket or string."""
    starts_statement, never_in_brackets = map(re.compile, (_STARTS_STATEMENT, _NEVER_IN_BRACKETS))
    depth = 0
    is_decorator = text[start] == "@"
    for token in re.compile(_TOKEN, re.DOTALL).finditer(text, start):
        if token[0] in "([{":
            depth += 1
        elif token[0] in ")]}":
            depth -= 1
        elif token[0] == "\n" and starts_statement.match(text, token.end()):
            if depth > 0 and not never_in_brackets.match(text, token.end()):
                continue
            if depth > 0 or not is_decorator:
                return token.end()
            is_decorator = text[token.end()] == "@"
    return len(text)


def _sound_head(piece: str, error: IndentationError) -> tuple[str, list[ast.stmt]] | None:
    """What stands above a wrongly indented line, if that line is no part of it."""
    *above, rest = piece.split("\n", (error.lineno or 1) - 1)
    head = "".join(line + "\n" for line in above)
    statements = _parse_with_magics(head)
    if isinstance(statements, Exception) or not statements:
        return None
    starts_anew = "unindent" in error.msg and rest.lstrip().startswith(("def ", "class ", "@"))
    return (head, statements) if starts_anew or not hasattr(statements[-1], "body") else None
