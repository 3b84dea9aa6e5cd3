"""The hint for a loop that timed out while it waited for more precision than floats have."""

from __future__ import annotations

import ast
import contextlib
from collections.abc import Iterator, Sequence
from types import FrameType

from rlgrade_core.upload.statements import Statement

# Neighbouring floats near 100 are already further apart than this.
_TOO_FINE = 1e-14


def tolerance_hint(
    frames: Sequence[tuple[FrameType, int]], statements: Sequence[Statement]
) -> str | None:
    """The hint, if a loop that is running in one of the frames compares with such a number."""
    for frame, line in frames:
        for loop in _loops_around(frame.f_code.co_filename, line or 0, statements):
            for bound in _fixed_bounds(loop):
                with contextlib.suppress(Exception):
                    code = compile(ast.Expression(bound), "<bound>", "eval")
                    value = eval(code, frame.f_globals, frame.f_locals)
                    if isinstance(value, float) and 0 < value <= _TOO_FINE:
                        return (
                            f"Its loop waits for a change below {value:.2g}. Floats hold only "
                            "about 16 digits, so rounding can keep the change above that for "
                            "ever. Use a tolerance such as 1e-10."
                        )
    return None


def _loops_around(place: str, line: int, statements: Sequence[Statement]) -> Iterator[ast.stmt]:
    for statement in statements:
        if statement.place == place and statement.node:
            for node in ast.walk(statement.node):
                if not isinstance(node, (ast.While, ast.For)):
                    continue
                if node.lineno <= line <= (node.end_lineno or node.lineno):
                    yield node


def _fixed_bounds(loop: ast.stmt) -> Iterator[ast.expr]:
    """The expressions that a loop compares with, and whose values it does not change."""
    nodes = list(ast.walk(loop))
    computed = {x.id for x in nodes if isinstance(x, ast.Name) and isinstance(x.ctx, ast.Store)}
    operands: list[ast.expr] = []
    for node in nodes:
        if isinstance(node, ast.Compare):
            operands += [node.left, *node.comparators]
        elif isinstance(node, ast.keyword) and node.arg == "atol":
            operands.append(node.value)
    for operand in operands:
        if all(_is_fixed(part, computed) for part in ast.walk(operand)):
            yield operand


def _is_fixed(node: ast.AST, computed: set[str]) -> bool:
    if isinstance(node, ast.Call):
        return ast.unparse(node.func).endswith("finfo")
    if isinstance(node, ast.Name):
        return node.id not in computed
    return not isinstance(node, ast.Subscript)
