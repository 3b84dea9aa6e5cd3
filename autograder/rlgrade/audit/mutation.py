"""Every small change to the functions of a program, and every limit that could be put on them."""

from __future__ import annotations

import ast
import copy
import inspect
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple

from rlgrade.audit import limits
from rlgrade_kit._runtime.values.base import ValueType
from rlgrade_kit._runtime.values.experience import Episodes, OneEpisode
from rlgrade_kit._runtime.values.scalars import DISCOUNT, STEP_SIZE, THRESHOLD, Count
from rlgrade_kit._runtime.values.tables import Series, Table

_DEFINITIONS = (ast.FunctionDef, ast.ClassDef)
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
    ("gamma", "alpha", "lam", "epsilon"),
    ("action", "next_action"),
    ("state", "next_state"),
    ("terminated", "truncated"),
    ("n_states", "n_actions"),
    ("float", "int"),
)

_FIRST, _COUNT = "only_first({}, 100)", "count_at_most({}, 100)"
_SMALL = "zero_below({}, 0.01)"
_MAGNITUDES = ("at_most({}, 100)", "at_least({}, -100)", "rounded({}, 6)", _SMALL)
_MOST_ROUNDS = 20
# What an argument's own limits are, by its type: the first that fits.
_ARGUMENT_LIMITS: list[tuple[Callable[[Any], bool], tuple[str, ...]]] = [
    (lambda kind: type(kind) is Episodes or kind == Series(is_array=True), (*_MAGNITUDES, _FIRST)),
    (lambda kind: type(kind) in (OneEpisode, Series), _MAGNITUDES),
    (lambda kind: kind == Count(is_limit=False), (_COUNT,)),
    (lambda kind: kind == DISCOUNT, ("one_or_at_most({}, 0.95)",)),
    (lambda kind: kind == STEP_SIZE or (isinstance(kind, Table) and not kind.is_amount), (_SMALL,)),
    (lambda kind: getattr(kind, "is_amount", False) and kind != THRESHOLD, _MAGNITUDES),
]


class Mutant(NamedTuple):
    """`change` shows the line before and after, and identifies the mutant in its function.

    One that `limits_amounts` clips, rounds or cuts off rewards or values.
    """

    function: str
    change: str
    source: str
    limits_amounts: bool


def mutants(source: str, functions: Mapping[str, Mapping[str, ValueType]]) -> Iterator[Mutant]:
    for definition in ast.parse(source).body:
        if not (isinstance(definition, _DEFINITIONS) and definition.name in functions):
            continue
        methods = [each for each in definition.body if isinstance(each, ast.FunctionDef)]
        for documented in filter(ast.get_docstring, [definition, *methods]):
            documented.body[:1] = [] if documented.body[1:] else [ast.Pass()]
        known = {node.id for node in ast.walk(definition) if isinstance(node, ast.Name)}
        before = ast.unparse(definition).split("\n")
        limited = f"{source}\n\n{inspect.getsource(limits)}"
        for start, replacements in (
            (source, partial(_replacements, known)),
            (limited, _limited),
            (limited, _limited_result),
        ):
            limits_amounts = replacements is _limited_result
            for text in dict.fromkeys(_changed(definition, replacements)):
                pairs = zip(before, text.split("\n"))
                changes = (f"{a.strip()}  ->  {b.strip()}" for a, b in pairs if a != b)
                if change := next(changes, None):
                    yield Mutant(definition.name, change, f"{start}\n\n{text}\n", limits_amounts)
        entries = [each for each in methods if each.name == "__init__"]
        entry = definition if isinstance(definition, ast.FunctionDef) else next(iter(entries), None)
        for name in (each.arg for each in entry.args.args) if entry else ():
            kind = functions[definition.name].get(name)
            own = next((each for fits, each in _ARGUMENT_LIMITS if fits(kind)), ())
            for limit in own:
                first = f"{name} = {limit.format(name)}"
                assert entry
                entry.body[:0] = ast.parse(first).body
                text = ast.unparse(definition)
                del entry.body[0]
                limits_amounts = limit in _MAGNITUDES and own != (_SMALL,)
                yield Mutant(definition.name, first, f"{limited}\n\n{text}\n", limits_amounts)


def _changed(definition: ast.stmt, replacements: Callable[[Any], list[ast.AST]]) -> Iterator[str]:
    """Each node is swapped in place, and put back."""
    for parent in list(ast.walk(definition)):
        for field, value in ast.iter_fields(parent):
            is_list = isinstance(value, list)
            holder: Any = value if is_list else vars(parent)
            for key in range(len(value)) if is_list else [field]:
                original = holder[key]
                for holder[key] in replacements(original):
                    yield ast.unparse(ast.fix_missing_locations(definition))
                holder[key] = original


def _limited(node: Any) -> list[ast.AST]:
    """Loops end early, divisors stop growing, and decaying numbers vanish."""
    if isinstance(node, (ast.For, ast.comprehension)):
        return _within(node, "iter", _FIRST)
    if isinstance(node, ast.While):
        loop: Any = ast.parse(f"for _ in range({_MOST_ROUNDS}):\n if not 0: break").body[0]
        loop.body[0].test.operand = node.test
        loop.body += node.body
        return [loop]
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div):
        return _within(node, "right", _COUNT)
    if isinstance(node, ast.AugAssign) and isinstance(node.op, ast.Mult):
        product = ast.unparse(ast.BinOp(node.target, node.op, node.value))
        return [*ast.parse(f"{ast.unparse(node.target)} = {_SMALL.format(product)}").body]
    return []


def _limited_result(node: Any) -> list[ast.AST]:
    return (
        _within(node, "value", *_MAGNITUDES) if isinstance(node, ast.Return) and node.value else []
    )


def _within(node: Any, field: str, *calls: str) -> list[ast.AST]:
    """Copies of the node, with this field inside each of the calls."""
    code = f"({ast.unparse(getattr(node, field))})"
    inner = [ast.parse(call.format(code), mode="eval").body for call in calls]
    return [type(node)(**{**vars(node), field: each}) for each in inner]


def _replacements(known: set[str], node: Any) -> list[ast.AST]:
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
