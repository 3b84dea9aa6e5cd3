"""The small edits of a statement: those that undo the slips which people make.

An edit is known by its position in the list, which depends on the statement alone.
"""

from __future__ import annotations

import ast
import builtins
import difflib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

_OPERATORS: dict[type, list[type]] = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add, ast.Div, ast.Pow],
    ast.Div: [ast.Mult],
    ast.FloorDiv: [ast.Div],
    ast.Pow: [ast.Mult],
    ast.BitXor: [ast.Pow],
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
    ("max", "min", "mean", "sum", "argmax"),
    ("argmax", "argmin"),
    ("zeros", "ones", "empty"),
    ("any", "all"),
    ("var", "std"),
    ("random", "rand", "randn", "standard_normal"),
    ("state", "next_state", "action"),
    ("float", "int"),
)
# In these, X stands for the expression that is edited.
_LARGEST = "__import__('numpy').abs(X).max()"
_LOWEST = "float('-inf')"
_BLOCKS = ("body", "orelse")
_LOOPS = (ast.For, ast.While)


class Edit(NamedTuple):
    """Assignments `holder[key] = new` within a syntax tree, and the line that they are about."""

    line: int
    changes: Sequence[tuple[Any, Any, Any]]
    # A variable, and the one that takes its place; or the one that is brought in.
    names: tuple[str, ...] = ()
    only_removes: bool = False


def edits_of(statement: ast.stmt, signatures: Mapping[str, list[str]]) -> list[Edit]:
    """`signatures` has the parameters of the functions that it may call."""
    nodes = list(ast.walk(statement))
    parameters = [node.arg for node in nodes if isinstance(node, ast.arg)]
    stored = [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    variables = list(dict.fromkeys([*parameters, *stored]))
    found = []
    for parent, field, holder, key in _slots(statement):
        node = holder[key]
        line = getattr(node, "lineno", None) or getattr(parent, "lineno", statement.lineno)
        options = [(new, ()) for new in _by_node(node, variables, signatures)]
        options += [(new, ()) for new in _by_position(parent, field, node)]
        for new, names in [*options, *_by_variable(parent, node, parameters, variables)]:
            placed = ast.fix_missing_locations(ast.copy_location(new, node))
            is_part = isinstance(new, ast.expr) and new in ast.walk(node)
            is_forced = isinstance(node, ast.If)
            found.append(Edit(line, [(holder, key, placed)], names, is_part or is_forced))
    return [*found, *_of_blocks(statement)]


def _slots(parent: ast.AST) -> Iterator[tuple[ast.AST, str, Any, Any]]:
    """Each place that holds a node, but for those in annotations."""
    for field, value in ast.iter_fields(parent):
        holder: Any = value if isinstance(value, list) else vars(parent)
        for key in range(len(value)) if holder is value else [field]:
            if isinstance(holder[key], ast.AST) and field not in ("annotation", "returns"):
                yield parent, field, holder, key
                yield from _slots(holder[key])


def _like(node: ast.expr, *templates: str) -> list[ast.AST]:
    code = f"({ast.unparse(node)})"
    made = [ast.parse(each.replace("X", code), mode="eval").body for each in templates]
    return [ast.increment_lineno(each, node.lineno - 1) for each in made]


def _but(node: Any, **fields: Any) -> ast.AST:
    made: ast.AST = type(node)(**{**vars(node), **fields})
    return made


def _lookalikes(name: str) -> list[str]:
    return [other for group in _LOOKALIKES if name in group for other in group if other != name]


def _by_node(node: Any, variables: list[str], signatures: Mapping[str, list[str]]) -> list[ast.AST]:
    """What may have been meant by a node, wherever it stands."""
    match node:
        case ast.Constant(value=bool(value)):
            return [ast.Constant(not value)]
        case ast.Constant(value=int(value)):
            others = [value + 1, value - 1, float(value), *[10**5] * (value > 2)]
            return [*map(ast.Constant, others), *_like(node, _LOWEST)[: value == 0]]
        case ast.Constant(value=float(value)):
            others = [0.0, 1.0, *[1e-10] * (0 < value < 0.5)]
            return [*map(ast.Constant, others), *_like(node, _LOWEST)[: value == 0]]
        case ast.Name(id=name, ctx=ast.Load()) if name not in variables:
            meant = [each for each in _lookalikes(name) if hasattr(builtins, each)]
            meant += difflib.get_close_matches(name, [*variables, *signatures], 2)
            return [ast.Name(each, ast.Load()) for each in meant if each != name]
        case ast.Attribute(ctx=ast.Load()):
            return [_but(node, attr=e) for e in _lookalikes(node.attr)] + [node.value][
                : node.attr == "T"
            ]
        case ast.UnaryOp(op=ast.USub(), operand=ast.Constant()):
            return [node.operand, *_like(node, _LOWEST)]
        case ast.UnaryOp(op=ast.Not()):
            return [node.operand, *_like(node.operand, "X is None")]
        case ast.UnaryOp():
            return [node.operand]
        case ast.BinOp(op=ast.Sub()):
            swapped = _but(node, left=node.right, right=node.left)
            return [node.left, node.right, swapped, *_like(node, "abs(X)")]
        case ast.BinOp():
            return [node.left, node.right, *_regrouped(node)]
        case ast.BoolOp(values=[first, second]):
            (is_given,) = _like(first, "X is not None")
            return [first, second, ast.IfExp(is_given, first, second)]  # type: ignore[arg-type]
        case ast.IfExp():
            return [node.body, node.orelse]
        case ast.Call():
            return _of_call(node, variables, signatures)
        case ast.Subscript(slice=ast.Slice(), ctx=ast.Load()):
            return [node.value]
        case ast.Tuple(elts=[_, _, *_] as items, ctx=context) if len(items) <= 5:
            orders = [_swapped(items, i, j) for j in range(len(items)) for i in range(j)]
            orders += [[*items, ast.Name("_", context)]] * isinstance(context, ast.Store)
            return [_but(node, elts=each) for each in orders]
        case ast.AugAssign():
            return [ast.Assign([node.target], node.value)]
        case ast.Assign(targets=[ast.Name() | ast.Subscript() as target]):
            (old,) = _like(target, "X")
            larger = ast.Call(ast.Name("max", ast.Load()), [old, node.value], [])  # type: ignore[list-item]
            return [ast.AugAssign(target, ast.Add(), node.value), _but(node, value=larger)]
        case ast.Break():
            return [ast.Continue()]
        case ast.Continue() | ast.Return():
            return [ast.Break()]
        case ast.If():
            return [_but(node, test=ast.Constant(always)) for always in (True, False)]
    return [other() for other in _OPERATORS.get(type(node), [])]


def _swapped(items: Sequence[Any], i: int, j: int) -> list[Any]:
    return [items[{i: j, j: i}.get(k, k)] for k in range(len(items))]


def _regrouped(node: ast.BinOp) -> Iterator[ast.AST]:
    """With a bracket in another place."""
    if isinstance(left := node.left, ast.BinOp):
        yield ast.BinOp(left.left, left.op, ast.BinOp(left.right, node.op, node.right))
    if isinstance(right := node.right, ast.BinOp):
        yield ast.BinOp(ast.BinOp(node.left, node.op, right.left), right.op, right.right)


def _of_call(
    node: ast.Call, variables: list[str], signatures: Mapping[str, list[str]]
) -> list[ast.AST]:
    name = getattr(node.func, "id", None) or getattr(node.func, "attr", "")
    found: list[ast.AST] = [*node.args[: 2 if name in ("max", "min") else 1]]
    if name in ("astype", "round", "clip", "transpose") and isinstance(node.func, ast.Attribute):
        found.append(node.func.value)
    if name in ("norm", "sum", "mean") and node.args:
        found += _like(node.args[0], _LARGEST)
    if name in ("array", "full", "zeros", "ones", "zeros_like") and not node.keywords:
        kinds = (ast.keyword("dtype", ast.Name(each, ast.Load())) for each in ("float", "int"))
        found += [_but(node, keywords=[each]) for each in kinds]
    found += [_but(node, keywords=[k for k in node.keywords if k is not x]) for x in node.keywords]
    for omitted in signatures.get(name, [])[len(node.args) :]:
        if omitted in variables and all(each.arg != omitted for each in node.keywords):
            passed = ast.keyword(omitted, ast.Name(omitted, ast.Load()))
            found.append(_but(node, keywords=[*node.keywords, passed]))
    return found


def _by_position(parent: Any, field: str, node: Any) -> list[ast.AST]:
    """What may be missing around an expression, given where it stands."""
    if not isinstance(node, ast.expr) or isinstance(node, (ast.Constant, ast.Slice, ast.Starred)):
        return []
    match parent, field:
        case (
            (ast.Call(func=ast.Name(id="range")), "args")
            | (ast.Slice(), _)
            | (ast.Subscript(), "slice")
            | (ast.BinOp(op=ast.Pow() | ast.Div()), "right")
        ) if not isinstance(node, ast.Tuple):
            return _like(node, "X + 1", "X - 1")
        case ast.Compare(ops=[ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE() | ast.Eq()]), "left":
            return _like(node, "X + 1", "X - 1", "abs(X)")
        case ((ast.For() | ast.comprehension()), "iter") | (ast.Return(), _):
            return _like(node, "list(X)[::-1]")
        case ((ast.If() | ast.IfExp()), "test") if not isinstance(node, ast.Compare):
            return _like(node, "X is not None", "not X")
        case ast.BinOp(op=ast.Mult()), _ if isinstance(node, (ast.Name, ast.Subscript)):
            return _like(node, "1 - X")
        case ast.Assign(), "value" if isinstance(node, ast.Name):
            return _like(node, "X.copy()")
        case ast.Assign(), "value" if isinstance(node, ast.Call):
            return _like(node, "X[0]")
    return []


def _by_variable(
    parent: Any, node: Any, parameters: list[str], variables: list[str]
) -> Iterator[tuple[ast.AST, tuple[str, ...]]]:
    """Another variable in its place, or a parameter that was left out or written as a number."""
    if isinstance(node, ast.Name) and node.id in variables and isinstance(node.ctx, ast.Load):
        for other in (each for each in variables if each != node.id):
            yield ast.Name(other, ast.Load()), (node.id, other)
    is_term = isinstance(parent, (ast.BinOp, ast.AugAssign)) and isinstance(node, ast.expr)
    is_read = not isinstance(getattr(node, "ctx", None), ast.Store)
    for name in parameters:
        factor = ast.Name(name, ast.Load())
        if isinstance(node, ast.Constant) and type(node.value) in (int, float) and node.value:
            yield factor, (name, name)
        elif is_term and is_read and isinstance(parent.op, (ast.Add, ast.Sub)):
            yield ast.BinOp(factor, ast.Mult(), node), (name,)


def _of_blocks(statement: ast.stmt) -> Iterator[Edit]:
    """A statement is left out; or moved among its neighbours, or into or out of a block.

    Moves come last, since moving an innocent line can make up for a wrong one.
    """
    places = [
        (vars(parent), field, i)
        for parent in ast.walk(statement)
        for field in _BLOCKS
        if isinstance(block := getattr(parent, field, None), list)
        for i, each in enumerate(block)
        if not (isinstance(each, ast.Expr) and isinstance(each.value, ast.Constant))
    ]
    for holder, field, i in places:
        block = holder[field]
        rest = [*block[:i], *block[i + 1 :]] or [ast.copy_location(ast.Pass(), block[i])]
        yield Edit(block[i].lineno, [(holder, field, rest)], only_removes=True)
    for place in places:
        yield from _moves(*place)


def _moves(holder: dict[str, Any], field: str, i: int) -> Iterator[Edit]:
    block = holder[field]
    moved, rest = block[i], [*block[:i], *block[i + 1 :]]
    filler = [ast.copy_location(ast.Pass(), moved)]
    for j in range(max(i - 3, 0), min(i + 4, len(block))):
        if j not in (i, i - 1):
            yield Edit(moved.lineno, [(holder, field, [*rest[:j], moved, *rest[j:]])])
    for j, other in enumerate(block):
        if j != i and isinstance(other, _LOOPS if abs(i - j) > 1 else (*_LOOPS, ast.If)):
            inner = [moved, *other.body] if i < j else [*other.body, moved]
            yield Edit(moved.lineno, [(holder, field, rest), (vars(other), "body", inner)])
    for k, out in enumerate(moved.body if isinstance(moved, (*_LOOPS, ast.If)) else []):
        left = (vars(moved), "body", [*moved.body[:k], *moved.body[k + 1 :]] or filler)
        for pair in ([out, moved], [moved, out]):
            yield Edit(out.lineno, [left, (holder, field, [*block[:i], *pair, *block[i + 1 :]])])
