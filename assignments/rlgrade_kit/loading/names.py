"""Which global names a statement binds, reads, calls and may change."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable
from itertools import pairwise, product

# Bound by a statement whose effect cannot be read off it: a star import, or exec.
ANYTHING = "*"
_DYNAMIC = {"globals", "eval", "exec", "vars"}
# Calls such as sys.setrecursionlimit and np.random.seed act on no name, yet matter.
_SETTING_PREFIXES = ("set", "seed")
_MOST_ZIPPED = 8
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


class Names:
    """What running some code does to names. `later` is what the functions it defines do.

    It `touches` what it may change, by a method or as an argument, and `acts_on` what it calls
    only for the effect. `aliases` pairs a name with one whose object, or part of it, it shares.
    """

    def __init__(self) -> None:
        self.binds: set[str] = set()
        self.stores_into: set[str] = set()
        self.touches: set[str] = set()
        self.reads: set[str] = set()
        self.calls: set[str] = set()
        self.passes: set[str] = set()
        self.acts_on: set[str] = set()
        self.settings: set[str] = set()
        self.aliases: list[tuple[str, str]] = []
        self.changes_arguments = False
        self.declared_global: set[str] = set()
        self.attributes: set[str] = set()
        self.imports: set[str] = set()
        self.later: list[Names] = []

    def when_called(self) -> Names:
        """All that the functions which it defines do, at any depth."""
        total = Names()
        bodies = list(self.later)
        for body in bodies:
            bodies += body.later
            total._do_too(body)
            total.stores_into |= body.stores_into
            total.changes_arguments |= body.changes_arguments
        return total

    def _do_too(self, inner: Names) -> None:
        self.binds |= inner.binds
        self.calls |= inner.calls
        self.touches |= inner.touches
        self.settings |= inner.settings

    def _absorb(self, inner: Names, local: set[str]) -> None:
        self.reads |= inner.reads - local
        self.attributes |= inner.attributes
        self.imports |= inner.imports

    def _forget(self, local: set[str]) -> None:
        for names in (self.binds, self.stores_into, self.touches, self.calls):
            names -= names & local
        for inner in self.later:
            inner._forget(local)


def names_in(statement: ast.stmt) -> Names:
    names = _scan([statement])
    if names.reads & _DYNAMIC or "getattr" in names.reads:
        for node in ast.walk(statement):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                names.reads.update(re.findall(r"\w+", node.value))
        if "exec" in names.calls or (names.stores_into | names.touches) & _DYNAMIC:
            names.binds.add(ANYTHING)
    return names


def root_of(node: ast.AST) -> set[str]:
    """{"a"} for a, a.b, a[0].b() and the like."""
    while isinstance(node, (ast.Attribute, ast.Subscript, ast.Starred, ast.Call)):
        node = node.func if isinstance(node, ast.Call) else node.value
    return {node.id} if isinstance(node, ast.Name) else set()


def _scan(nodes: Iterable[ast.AST]) -> Names:
    """The names of one scope."""
    names = Names()
    pending = list(nodes)
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Name):
            (names.binds if isinstance(node.ctx, ast.Store) else names.reads).add(node.id)
        elif isinstance(node, (*_FUNCTIONS, ast.ClassDef)):
            pending += _definition(node, names)
        elif isinstance(node, _COMPREHENSIONS):
            # Only the first iterable is evaluated outside the comprehension.
            first = node.generators[0]
            parts = [part for part in ast.iter_child_nodes(node) if part is not first]
            inner = _scan([*parts, *first.ifs])
            local = _scan(each.target for each in node.generators).binds
            inner._forget(local)
            names._absorb(inner, local)
            names._do_too(inner)
            pending.append(first.iter)
        elif not isinstance(node, ast.Constant):
            _note(node, names)
            pending += ast.iter_child_nodes(node)
    return names


def _definition(
    node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda | ast.ClassDef, names: Names
) -> list[ast.AST]:
    """Scan the body as a scope of its own; return the parts that belong to the outer one."""
    inner = _scan([node.body] if isinstance(node, ast.Lambda) else node.body)
    names.later.append(inner)
    outer: list[ast.AST] = []
    if not isinstance(node, ast.Lambda):
        names.binds.add(node.name)
        outer += node.decorator_list
        # Each of these may keep a register.
        for user in [*node.decorator_list, *getattr(node, "bases", ())]:
            names.calls |= root_of(user)
            names.touches |= root_of(user)
            names.acts_on |= root_of(user)
    if isinstance(node, ast.ClassDef):
        names._absorb(inner, set())
        inner.binds.clear()
        return [*outer, *node.bases, *node.keywords]
    arguments = node.args
    parameters = [*arguments.posonlyargs, *arguments.args, *arguments.kwonlyargs]
    parameters += filter(None, [arguments.vararg, arguments.kwarg])
    if outer:  # a decorator may read the annotations
        outer += [each.annotation for each in parameters if each.annotation]
    given = {each.arg for each in parameters}
    inner.changes_arguments = bool(given & (inner.stores_into | inner.acts_on))
    local = (inner.binds | given) - inner.declared_global
    inner._forget(local)
    names._absorb(inner, local)
    return [*outer, *arguments.defaults, *filter(None, arguments.kw_defaults)]


def _note(node: ast.AST, names: Names) -> None:
    if isinstance(node, (ast.Attribute, ast.Subscript)):
        if isinstance(node, ast.Attribute):
            names.attributes.add(node.attr)
        if not isinstance(node.ctx, ast.Load):
            names.stores_into |= root_of(node)
    elif isinstance(node, ast.Call):
        names.calls |= root_of(node.func)
        if isinstance(node.func, ast.Attribute):
            names.touches |= root_of(node.func)
        for argument in [*node.args, *(each.value for each in node.keywords)]:
            if isinstance(argument, ast.Name):
                names.passes.add(argument.id)
    elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        function = node.value.func
        names.acts_on |= root_of(function)
        if getattr(function, "attr", getattr(function, "id", "")).startswith(_SETTING_PREFIXES):
            names.settings |= root_of(function)
        # A call whose result is dropped is made for what it does to its arguments.
        for argument in [*node.value.args, *(each.value for each in node.value.keywords)]:
            if not isinstance(argument, ast.Call):
                names.touches |= root_of(argument)
    elif isinstance(node, ast.Assign) and not isinstance(node.value, ast.Call):
        targets = [each.id for each in node.targets if isinstance(each, ast.Name)]
        names.aliases += product(targets, root_of(node.value))
        names.aliases += [*pairwise(targets), *pairwise(reversed(targets))]
    elif isinstance(node, ast.For):
        sources = [node.iter, *getattr(node.iter, "args", ())[:_MOST_ZIPPED]]
        names.aliases += product(_scan([node.target]).binds, set().union(*map(root_of, sources)))
    elif isinstance(node, ast.AugAssign):
        names.reads |= root_of(node.target)
    elif isinstance(node, ast.Global):
        names.declared_global.update(node.names)
    elif isinstance(node, ast.alias):
        names.binds.add(node.asname or node.name.partition(".")[0])
        names.attributes.add(node.name)
    elif isinstance(node, ast.Import):
        names.imports.update(alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        names.imports.add("." * node.level + (node.module or ""))
    elif isinstance(node, (ast.ExceptHandler, ast.MatchAs, ast.MatchStar)) and node.name:
        names.binds.add(node.name)
