"""The mutator: every small edit of a top-level statement.

It serves three ends. On a student's code an edit may mend a bug, on the model solution it may make
the student's bug, and in the audit it makes a mutant that the tests must catch. An edit is known by
its position in the list, which depends on the statement alone.
"""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from rlgrade_core.mutator.edit import Edit, placed
from rlgrade_core.mutator.replacements import NamesInReach, replacements
from rlgrade_core.mutator.statement_edits import statement_edits


def signatures_in(statements: Iterable[ast.stmt | None]) -> dict[str, list[str]]:
    """The parameters of each function that these statements define."""
    functions = (each for each in statements if isinstance(each, ast.FunctionDef))
    return {each.name: [argument.arg for argument in each.args.args] for each in functions}


def edits_of(statement: ast.stmt, signatures: Mapping[str, list[str]]) -> list[Edit]:
    """Every small edit of a statement: of one node, of all nodes alike, and of whole statements.

    `signatures` has the parameters of the functions that the statement may call.
    """
    nodes = list(ast.walk(statement))
    parameters = [node.arg for node in nodes if isinstance(node, ast.arg)]
    stored = [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    scope = NamesInReach(parameters, list(dict.fromkeys([*parameters, *stored])), signatures)
    single: list[Edit] = []
    alike: dict[Any, list[Edit]] = {}
    for parent, field, holder, key in slots(statement):
        node = holder[key]
        # An operator has neither a line nor anything to tell it from others of its kind.
        context = node if hasattr(node, "lineno") else parent
        line, text = getattr(context, "lineno", statement.lineno), None
        for kind, new, names in replacements(parent, field, node, scope):
            edit = Edit(kind, line, [(holder, key, placed(new, node))], names)
            single.append(edit)
            text = text or ast.dump(context)
            alike.setdefault((text, kind, names or ast.dump(new)), []).append(edit)
    everywhere = [
        first._replace(changes=[change for each in (first, *others) for change in each.changes])
        for first, *others in alike.values()
        if others
    ]
    return [*single, *everywhere, *statement_edits(statement, scope.variables)]


def slots(parent: ast.AST) -> Iterator[tuple[ast.AST, str, Any, Any]]:
    """Each place that holds a node, outside annotations. The node is `holder[key]`."""
    for field, value in ast.iter_fields(parent):
        holder: Any = value if isinstance(value, list) else vars(parent)
        for key in range(len(value)) if holder is value else [field]:
            if isinstance(holder[key], ast.AST) and field not in ("annotation", "returns"):
                yield parent, field, holder, key
                yield from slots(holder[key])
