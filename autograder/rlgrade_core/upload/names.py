"""Which global names a statement binds and reads."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable

# Bound by a statement whose effect cannot be read off it: a star import, or exec.
ANYTHING = "*"
# With these, code can reach a name without spelling it out.
DYNAMIC = {"globals", "locals", "vars", "eval", "exec", "getattr", "modules", "import_module"}
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.ClassDef)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_NAMELESS = (ast.Constant, ast.expr_context, ast.operator, ast.cmpop)


class Names:
    """The names of some code. What its functions read and import counts as its own."""

    def __init__(self) -> None:
        self.binds: set[str] = set()
        self.reads: set[str] = set()
        self.attributes: set[str] = set()
        self.imports: set[str] = set()
        self.declared_global: set[str] = set()
        self.has_definition = False
        self.has_call = False

    def absorb(self, inner: Names, local: set[str]) -> None:
        """Add what an inner scope uses, except for its `local` names."""
        self.reads |= inner.reads - local
        self.attributes |= inner.attributes
        self.imports |= inner.imports
        self.declared_global |= inner.declared_global

    @property
    def is_dynamic(self) -> bool:
        """Whether the code may reach a name that it does not spell out."""
        return not DYNAMIC.isdisjoint(self.reads | self.attributes)


def names_in(statement: ast.stmt) -> Names:
    """The global names of a top-level statement, with those in the text that it gives to exec."""
    names = _scan([statement])
    if names.reads & {"exec", "globals"} and not names.has_definition:
        for node in ast.walk(statement):
            match node:
                case ast.Name("exec"):
                    names.binds.add(ANYTHING)
                case ast.Subscript(ast.Call(ast.Name("globals")), ctx=ast.Store()):
                    names.binds.add(ANYTHING)
                case ast.Constant(str(text)):
                    names.reads.update(re.findall(r"\w+", text))
    return names


def stored_into(statement: ast.stmt | None) -> set[str]:
    """The names whose contents a statement assigns to: `a`, in `a[0] = 1` and `a.b.c = 1`."""
    if not isinstance(statement, ast.Assign):
        return set()
    found = set()
    for target in statement.targets:
        root = target
        while isinstance(root, (ast.Attribute, ast.Subscript)):
            root = root.value
        if root is not target and isinstance(root, ast.Name):
            found.add(root.id)
    return found


def _scan(nodes: Iterable[ast.AST]) -> Names:
    """The names of one scope."""
    names = Names()
    pending = list(nodes)
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Name):
            (names.reads if isinstance(node.ctx, ast.Load) else names.binds).add(node.id)
        elif isinstance(node, _NAMELESS):
            continue
        elif isinstance(node, _DEFINITIONS):
            pending += _definition(node, names)
        elif isinstance(node, _COMPREHENSIONS):
            # Only the first iterable is evaluated outside the comprehension.
            first = node.generators[0]
            parts = [part for part in ast.iter_child_nodes(node) if part is not first]
            inner = _scan([*parts, *first.ifs])
            local = _scan(each.target for each in node.generators).binds
            names.absorb(inner, local)
            names.binds |= inner.binds - local
            names.has_call |= inner.has_call
            pending.append(first.iter)
        else:
            _note(node, names)
            pending += ast.iter_child_nodes(node)
    return names


def _definition(
    node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda | ast.ClassDef, names: Names
) -> list[ast.AST]:
    """Scan the body as a scope of its own; return the parts that belong to the outer one."""
    inner = _scan([node.body] if isinstance(node, ast.Lambda) else node.body)
    names.has_definition = True
    outer: list[ast.AST] = []
    if not isinstance(node, ast.Lambda):
        names.binds.add(node.name)
        names.has_call |= bool(node.decorator_list)
        outer += [*node.decorator_list, *filter(None, [getattr(node, "returns", None)])]
    if isinstance(node, ast.ClassDef):
        names.absorb(inner, set())
        names.has_call = True  # its body runs, and so may its bases' hooks
        return [*outer, *node.bases, *node.keywords]
    arguments = node.args
    parameters = [*arguments.posonlyargs, *arguments.args, *arguments.kwonlyargs]
    parameters += filter(None, [arguments.vararg, arguments.kwarg])
    names.absorb(inner, (inner.binds | {each.arg for each in parameters}) - inner.declared_global)
    outer += [each.annotation for each in parameters if each.annotation]
    return [*outer, *arguments.defaults, *filter(None, arguments.kw_defaults)]


def _note(node: ast.AST, names: Names) -> None:
    """Record what this node itself does, apart from its children."""
    if isinstance(node, ast.Attribute):
        names.attributes.add(node.attr)
    elif isinstance(node, ast.Call):
        names.has_call = True
    elif isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
        names.reads.add(node.target.id)
    elif isinstance(node, ast.Global):
        names.declared_global.update(node.names)
        names.reads.update(node.names)
    elif isinstance(node, ast.alias):
        names.binds.add(node.asname or node.name.partition(".")[0])
        names.attributes.add(node.name)
    elif isinstance(node, ast.Import):
        names.imports.update(alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        names.imports.add("." * node.level + (node.module or ""))
        if node.module == "__future__":
            names.binds.add(ANYTHING)
    elif isinstance(node, (ast.ExceptHandler, ast.MatchAs, ast.MatchStar)) and node.name:
        names.binds.add(node.name)
