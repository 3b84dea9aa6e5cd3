"""Parsing that, in the self-check, refuses what the hosted grader's Python would."""

from __future__ import annotations

import ast
import io
import re
import tokenize
from collections.abc import Iterator

from rlgrade_core.portability import IS_SELF_CHECK
from rlgrade_core.portability.lacking import PYTHON, VERSIONS

# Before Python 3.12, an f-string ended where any string would.
_STRING = r"""(?s)\w+(?:('''|\"\"\")(?:\\.|[^\\])*?\1|(['"])(?:\\.|[^\\\n])*?\2)"""


def parse(text: str) -> ast.Module:
    """As `ast.parse`. In the self-check, it also raises SyntaxError for what is too new."""
    tree = ast.parse(text)
    if IS_SELF_CHECK:
        try:
            ast.parse(text, feature_version=PYTHON)
        except SyntaxError as error:
            found = [(error.lineno or 1, f"{error.msg}.")]
        else:
            found = [*_in_tree(tree), *_in_f_strings(text)]
        if found:
            line, advice = min(found)
            message = f"The grader runs {VERSIONS}, and will refuse this. {advice}"
            raise SyntaxError(message, ("", line, 1, ""))
    return tree


def _in_tree(tree: ast.Module) -> Iterator[tuple[int, str]]:
    """A line and advice for new syntax that `feature_version` misses, and for lost methods."""
    for node in ast.walk(tree):
        match node:
            case ast.Subscript(slice=ast.Tuple([first, *_] as items) as index):
                is_bare = (index.lineno, index.col_offset) == (first.lineno, first.col_offset)
                if is_bare and any(isinstance(each, ast.Starred) for each in items):
                    yield node.lineno, "Put an index with a * in brackets, as in Q[(*s, a)]."
            case ast.Call(ast.Attribute(owner, "ptp")) if ast.unparse(owner) not in ("np", "numpy"):
                yield node.lineno, "Write np.ptp(x) for x.ptp()."
            case ast.Call(ast.Attribute(attr="itemset")):
                yield node.lineno, "Write x[i] = value for x.itemset(i, value)."


def _in_f_strings(text: str) -> Iterator[tuple[int, str]]:
    """A line and advice for each f-string that only Python 3.12 and later can read."""
    if not hasattr(tokenize, "FSTRING_START"):
        return  # this Python is older, and has refused them itself
    lines = text.split("\n")
    opened: list[tuple[int, int]] = []
    for token in tokenize.generate_tokens(io.StringIO(text).readline):
        kind, (line, column) = tokenize.tok_name[token.type], token.end
        is_in_braces = len(opened) > 1 if kind == "FSTRING_MIDDLE" else bool(opened)
        if is_in_braces and (kind == "COMMENT" or "\\" in token.string):
            yield line, "Between an f-string's braces, use no backslash and no comment."
        if kind == "FSTRING_START":
            opened.append(token.start)
        elif kind == "FSTRING_END":
            first_line, first_column = opened.pop()
            source = "\n".join([*lines[first_line - 1 : line - 1], lines[line - 1][:column]])
            as_it_was_read = re.compile(_STRING).match(source, first_column)
            if not as_it_was_read or as_it_was_read.end() < len(source):
                advice = "Between an f-string's braces, use the other kind of quote, on one line."
                yield first_line, advice
