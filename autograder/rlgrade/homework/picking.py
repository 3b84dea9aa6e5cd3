"""Taking one exercise's cells from a master that holds several."""

from __future__ import annotations

import ast
import re
from collections.abc import Set

from rlgrade.exercise.sections import BEGIN, Section, defined_by, parsed, without_magics

_START = re.compile(r"^(?=# %%)", re.M)
_TEXT = re.compile(r"# %%.*\[(markdown|md|raw)\]")


def picked(master: Section, name: str, placed: Set[str], taken: set[int]) -> Section:
    """The exercise's cells, and the other cells that are due with it and not `taken` yet.

    A cell is due once all the exercises that its code mentions are `placed`. One that mentions
    none is due before any exercise that follows it.
    """
    names = set(master.exercises)
    blocks = _blocks(master.text)
    trees = [parsed(without_magics(block), master.path) for block in blocks]
    graded = [
        names & set(map(defined_by, tree.body)) if BEGIN in block else set()
        for block, tree in zip(blocks, trees)
    ]
    own = max((position for position, each in enumerate(graded) if name in each), default=0)
    text = ""
    for position, block in enumerate(blocks):
        mentioned = names & _mentioned(trees[position])
        if graded[position]:
            is_due = name in graded[position]
        else:
            is_due = mentioned <= placed and bool(mentioned or position < own or names <= placed)
        if is_due and position not in taken:
            taken.add(position)
            text += block
        else:
            text += "\n" * block.count("\n")
    return master._replace(text=text)


def _blocks(text: str) -> list[str]:
    """A master's cells, with each code cell joined to a text cell just before it."""
    blocks: list[str] = []
    is_after_text = False
    for cell in _START.split(text):
        is_text = bool(_TEXT.match(cell))
        if is_after_text and not is_text:
            blocks[-1] += cell
        else:
            blocks.append(cell)
        is_after_text = is_text
    return blocks


def _mentioned(tree: ast.Module) -> set[object]:
    """The names and constants in some code. A typed question is mentioned by a string."""
    return {
        node.id if isinstance(node, ast.Name) else node.value
        for node in ast.walk(tree)
        if isinstance(node, (ast.Name, ast.Constant))
    }
