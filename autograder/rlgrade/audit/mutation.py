"""Every small change to the functions of a program."""

from __future__ import annotations

import ast
import copy
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

_OPERATORS: dict[type, list[type]] = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.Gt],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.Lt],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
}
_LOOKALIKES = (
    ("max", "min", "mean", "sum"),
    ("argmax", "argmin"),
    ("maximum", "minimum"),
    ("zeros", "ones"),
    ("any", "all"),
    ("var", "std"),
    ("gamma", "alpha", "lam"),
    ("state", "next_state"),
    ("terminated", "truncated"),
    ("n_states", "n_actions"),
    ("float", "int"),
)


class Mutant(NamedTuple):
    """`change` shows the line before and after, and identifies the mutant in its function."""

    function: str
    change: str
    source: str


def mutants(source: str, functions: Collection[str]) -> Iterator[Mutant]:
    for definition in ast.parse(source).body:
        if not (isinstance(definition, ast.FunctionDef) and definition.name in functions):
            continue
        if ast.get_docstring(definition):
            del definition.body[0]
        known = {node.id for node in ast.walk(definition) if isinstance(node, ast.Name)}
        before = ast.unparse(definition).split("\n")
        for text in dict.fromkeys(_changed(definition, known)):
            pairs = zip(before, text.split("\n"))
            if change := next((f"{a.strip()}  ->  {b.strip()}" for a, b in pairs if a != b), None):
                yield Mutant(definition.name, change, f"{source}\n\n{text}\n")


def _changed(definition: ast.FunctionDef, known: set[str]) -> Iterator[str]:
    """Each node is swapped in place, and put back."""
    for parent in list(ast.walk(definition)):
        for field, value in ast.iter_fields(parent):
            is_list = isinstance(value, list)
            holder: Any = value if is_list else vars(parent)
            for key in range(len(value)) if is_list else [field]:
                original = holder[key]
                for holder[key] in _replacements(original, known):
                    yield ast.unparse(ast.fix_missing_locations(definition))
                holder[key] = original


def _replacements(node: Any, known: set[str]) -> list[ast.AST]:
    found: list[ast.AST] = [other() for other in _OPERATORS.get(type(node), [])]
    if isinstance(node, ast.Constant) and type(node.value) in (int, float):
        value: Any = node.value
        found += [ast.Constant(value + 1), ast.Constant(value - 1 if value % 1 == 0 else 0)]
    elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
        found += [ast.Name(each) for each in _lookalikes(node.id) if each in known or each == "int"]
    elif isinstance(node, ast.Attribute):
        found += [ast.Attribute(node.value, each) for each in _lookalikes(node.attr)]
    elif isinstance(node, ast.UnaryOp):
        found.append(node.operand)
    elif isinstance(node, ast.BinOp):
        found += [node.left, node.right]
    elif isinstance(node, ast.BoolOp):
        found += node.values
    elif isinstance(node, ast.Call) and len(node.args) == 1 and not node.keywords:
        found.append(node.args[0])
    elif isinstance(node, (ast.If, ast.IfExp)):
        for always in (True, False):
            found.append(forced := copy.copy(node))
            forced.test = ast.Constant(always)
    elif isinstance(node, ast.AugAssign):
        found += [ast.Pass(), ast.Assign([node.target], node.value)]
    elif isinstance(node, (ast.Assign, ast.Expr, ast.Break, ast.Continue)):
        found.append(ast.Pass())
    return found


def _lookalikes(name: str) -> list[str]:
    return [other for group in _LOOKALIKES if name in group for other in group if other != name]
