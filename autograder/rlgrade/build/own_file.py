"""The course's own script or notebook as students get it."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from rlgrade.exercise.figures import figures_in
from rlgrade.exercise.own_master import OwnCell, OwnMaster
from rlgrade.exercise.sections import BEGIN

# Any other metadata may hold a solution: otter keeps tests there, and widgets their output.
_NOTEBOOK_METADATA = ("kernelspec", "language_info")
_CELL_METADATA = ("tags", "editable", "deletable")
_LAST_CHECK = (
    "# Save the notebook, then run this cell to check the saved file.\ngrader.check_saved()"
)


def own_script(master: OwnMaster) -> str:
    lines = []
    for cell in master.cells:
        if cell.source.header:
            lines.append(cell.source.header)
        lines += cell.skeleton
    return "\n".join(lines) + "\n"


def own_notebook(master: OwnMaster, graded: Collection[str], set_up: str) -> str:
    """The notebook without outputs, and with cells for the set-up and the checks."""
    cells = []
    for cell in master.cells:
        cells.append(_handed_out(cell))
        cells += [_code_cell(f'grader.check("{x}")') for x in cell.solved if x in graded]
    start, first = next((i, x) for i, x in enumerate(master.cells) if x.source.kind == "code")
    # The set-up must not part a question from its answer.
    cells.insert(0 if BEGIN in first.code else start, _code_cell(set_up))
    cells.append(_code_cell(_LAST_CHECK))
    minor = master.stored.get("nbformat_minor", 0)
    if minor >= 5:  # from this version on, each cell must have an id
        cells = [{"id": f"rlgrade-{position}"} | each for position, each in enumerate(cells)]
    notebook = {
        "cells": cells,
        "metadata": _only(master.stored.get("metadata", {}), _NOTEBOOK_METADATA),
        "nbformat": 4,
        "nbformat_minor": minor,
    }
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def own_figures(texts: Iterable[str], folder: Path) -> dict[str, bytes]:
    """The figures that these text cells show, by path. A link that leads nowhere stays as it is."""
    figures = (figure for text in texts for figure in figures_in(text, folder))
    return {x.name: x.read() for x in figures if x.is_below_its_text and x.path.is_file()}


def _handed_out(cell: OwnCell) -> dict[str, Any]:
    stored, text = cell.source.stored, "\n".join(cell.skeleton)
    made = _code_cell(text)
    if cell.source.kind != "code":
        made = _only(made, ["source"])
    made |= _only(stored, ("cell_type", "id"))
    made["metadata"] = _only(stored.get("metadata", {}), _CELL_METADATA)
    attachments = stored.get("attachments") or {}
    if shown := [name for name in attachments if f"attachment:{name}" in unquote(text)]:
        made["attachments"] = _only(attachments, shown)
    return made


def _code_cell(text: str) -> dict[str, Any]:
    return {
        "cell_type": "code",
        "execution_count": None,
        "metadata": {},
        "outputs": [],
        "source": text.splitlines(keepends=True),
    }


def _only(table: dict[str, Any], keys: Iterable[str]) -> dict[str, Any]:
    return {key: table[key] for key in keys if key in table}
