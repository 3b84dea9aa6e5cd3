"""Turning an author's checker into source code that stands alone, and so can be handed out."""

from __future__ import annotations

import ast
import builtins
import inspect
import symtable
import sys
import textwrap
from collections.abc import Callable, Iterator
from typing import Any

from rlgrade.faults import SetupError
from rlgrade_core.values.checked import Checked

# Annotations may then name anything, since they are never evaluated.
_FIRST_LINE = "from __future__ import annotations"
_ALONE = (
    "The self-check runs a checker, so students can read it. It may use only the standard library, "
    "numpy, named numbers and what it defines itself."
)


def checked_by(check: Callable[..., Any]) -> Checked:
    """The value type that holds this checker. Raises SetupError unless it stands alone."""
    try:
        (definition,) = ast.parse(textwrap.dedent(inspect.getsource(check))).body
        inspect.signature(check).bind("arguments", "result", "expected")
    except (OSError, SyntaxError, TypeError, ValueError):
        definition = ast.Pass()
    if not isinstance(definition, ast.FunctionDef) or definition.name != check.__name__:
        raise SetupError("Write `check` as def NAME(arguments, result, expected), not as a lambda.")
    for module in _imported_in(definition):
        if not _is_everywhere(module):
            raise SetupError(f"Its checker imports {module}. {_ALONE}")
    code = ast.unparse(definition)
    outside = {**check.__globals__, **inspect.getclosurevars(check).nonlocals}
    used = set(_globals_in(symtable.symtable(f"{_FIRST_LINE}\n{code}", "<checker>", "exec")))
    names = sorted(name for name in used if name in outside or not hasattr(builtins, name))
    given = [_binding(name, outside.get(name)) for name in names if name != definition.name]
    return Checked(definition.name, "\n".join([_FIRST_LINE, *given, code]))


def _imported_in(definition: ast.AST) -> Iterator[str]:
    for node in ast.walk(definition):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module or "."


def _globals_in(table: symtable.SymbolTable) -> Iterator[str]:
    yield from (x.get_name() for x in table.get_symbols() if x.is_global() and x.is_referenced())
    for child in table.get_children():
        yield from _globals_in(child)


def _is_everywhere(module: str) -> bool:
    return module.partition(".")[0] in {"numpy", *sys.stdlib_module_names}


def _binding(name: str, value: Any) -> str:
    """A statement that gives a checker one of the names that it takes from its file."""
    if type(value) in (int, float):
        return f'{name} = {type(value).__name__}("{value}")'
    if inspect.ismodule(value) and _is_everywhere(value.__name__):
        return f"import {value.__name__} as {name}"
    module, own_name = getattr(value, "__module__", None) or "", getattr(value, "__name__", "")
    if _is_everywhere(module) and getattr(sys.modules[module], own_name, None) is value:
        return f"from {module} import {own_name} as {name}"
    raise SetupError(f"Its checker uses {name}, from outside itself. {_ALONE}")
