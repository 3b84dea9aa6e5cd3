"""The edits that leave out, add or move a whole statement."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from itertools import permutations
from typing import Any

from rlgrade_core.mutator.edit import Edit, Kind, placed

_LOOPS = (ast.For, ast.While)
# A statement is moved past at most so many of its neighbours.
_REACH = 3


def statement_edits(statement: ast.stmt, variables: list[str]) -> Iterator[Edit]:
    """The edits that remove, add or move a statement within this one.

    Moves come last, since moving an innocent line can make up for a wrong one.
    """
    places = [
        (vars(parent), field, i)
        for parent in ast.walk(statement)
        for field in ("body", "orelse")
        if isinstance(block := getattr(parent, field, None), list)
        for i, each in enumerate(block)
        if not (isinstance(each, ast.Expr) and isinstance(each.value, ast.Constant))
    ]
    for holder, field, i in places:
        rest = _without(holder[field], i)
        yield Edit(Kind.STATEMENT_REMOVED, holder[field][i].lineno, [(holder, field, rest)])
    for node in ast.walk(statement):
        if isinstance(node, ast.FunctionDef) and not isinstance(node.body[-1], ast.Return):
            yield from _returns(node, variables)
        elif isinstance(node, _LOOPS):
            yield from _advances(node, variables)
    for place in places:
        yield from _moves(*place)


def _without(block: list[ast.stmt], i: int) -> list[ast.stmt]:
    return [*block[:i], *block[i + 1 :]] or [placed(ast.Pass(), block[i])]


def _appended(parent: Any, new: ast.stmt, names: tuple[str, ...] = ()) -> Edit:
    last = parent.body[-1]
    body = [*parent.body, placed(new, last)]
    return Edit(Kind.STATEMENT_ADDED, last.end_lineno, [(vars(parent), "body", body)], names)


def _returns(function: ast.FunctionDef, variables: list[str]) -> Iterator[Edit]:
    """The edits that add a return of a variable or, if the function has no return, of two."""
    loaded: list[ast.expr] = [ast.Name(each, ast.Load()) for each in variables]
    if not any(isinstance(each, ast.Return) for each in ast.walk(function)):
        loaded += [ast.Tuple(list(pair), ast.Load()) for pair in permutations(loaded, 2)]
    return (_appended(function, ast.Return(each)) for each in loaded)


def _advances(loop: ast.For | ast.While, variables: list[str]) -> Iterator[Edit]:
    """The edits that update, at a loop's end, a variable that the loop reads but never sets."""
    names = [each for each in ast.walk(loop) if isinstance(each, ast.Name)]
    fresh = dict.fromkeys(each.id for each in names if isinstance(each.ctx, ast.Store))
    for stale in dict.fromkeys(each.id for each in names if each.id not in fresh):
        if stale in variables:
            if isinstance(loop, ast.While):
                count = ast.AugAssign(ast.Name(stale, ast.Store()), ast.Add(), ast.Constant(1))
                yield _appended(loop, count, (stale, stale))
            for new in fresh:
                advance = ast.Assign([ast.Name(stale, ast.Store())], ast.Name(new, ast.Load()))
                yield _appended(loop, advance, (stale, new))


def _moves(holder: dict[str, Any], field: str, i: int) -> Iterator[Edit]:
    """The edits that move a statement among or into its neighbours, or a part of it out."""
    block = holder[field]
    moved, rest = block[i], [*block[:i], *block[i + 1 :]]

    def move(statement: ast.stmt, *changes: tuple[Any, Any, Any]) -> Edit:
        return Edit(Kind.STATEMENT_MOVED, statement.lineno, changes)

    for j in range(max(i - _REACH, 0), min(i + _REACH + 1, len(block))):
        if j not in (i, i - 1):
            yield move(moved, (holder, field, [*rest[:j], moved, *rest[j:]]))
    for j, other in enumerate(block):
        if j != i and (
            isinstance(other, _LOOPS) or (isinstance(other, ast.If) and abs(i - j) == 1)
        ):
            inner = [moved, *other.body] if i < j else [*other.body, moved]
            yield move(moved, (holder, field, rest), (vars(other), "body", inner))
    if isinstance(moved, (*_LOOPS, ast.If)):
        for k, out in enumerate(moved.body):
            left = (vars(moved), "body", _without(moved.body, k))
            for pair in ([out, moved], [moved, out]):
                yield move(out, left, (holder, field, [*block[:i], *pair, *block[i + 1 :]]))
