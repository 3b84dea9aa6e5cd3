"""What an edit is, and how it is made in a syntax tree."""

from __future__ import annotations

import ast
import contextlib
import enum
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple


class Kind(enum.Enum):
    """What an edit changes. The value says so in words that give away no code."""

    OPERATOR = "a wrong operator or comparison"
    NUMBER = "a wrong number"
    LOOKALIKE = "a wrong function or attribute"
    VARIABLE = "one variable in place of another"
    ORDER = "two things the wrong way round"
    BRACKET = "a bracket in the wrong place"
    OFF_BY_ONE = "an index or a bound that is off by one"
    TERM_REMOVED = "a term, factor or call left out"
    TERM_ADDED = "a term, factor or call too many"
    CONDITION = "a wrong or missing condition"
    ASSIGNMENT = "a mix-up of = and +="
    STATEMENT_REMOVED = "a statement left out"
    STATEMENT_ADDED = "a statement too many"
    STATEMENT_MOVED = "a statement in the wrong place or loop"


class Edit(NamedTuple):
    """Assignments `holder[key] = new` within a syntax tree, and the line that they are about."""

    kind: Kind
    line: int
    changes: Sequence[tuple[Any, Any, Any]]
    # A variable, and the one that takes its place; or the one that is brought in as a factor.
    names: tuple[str, ...] = ()


@contextlib.contextmanager
def made(edits: Iterable[Edit]) -> Iterator[None]:
    """A context in which the tree has these edits. It is put back afterwards."""
    changes = [change for edit in edits for change in edit.changes]
    originals = [(holder, key, holder[key]) for holder, key, _ in changes]
    try:
        for holder, key, new in changes:
            holder[key] = new
        yield
    finally:
        for holder, key, original in originals:
            holder[key] = original


def placed(new: ast.AST, at: ast.AST) -> Any:
    """The new node, with the position of the one that it replaces or stands beside."""
    return ast.fix_missing_locations(ast.copy_location(new, at))
