"""Turning what IPython and its exports accept into Python. Every line keeps its number."""

from __future__ import annotations

import ast
import re

_RUNS_PYTHON = r"(?:time|timeit|capture|prun)\b"
_PYTHON_CELL = re.compile(rf"^[ \t]*%%{_RUNS_PYTHON}.*", re.MULTILINE)
_FIRST_CODE = re.compile(r"^([ \t]*)([^\s#].*)", re.MULTILINE)
_TIMED_LINE = re.compile(r"^([ \t]*)%time +", re.MULTILINE)
_RUN_LINE = re.compile(r"^([ \t]*)%run +(?:-\w +)*[\"']?(?:\./)?([\w/]+).*", re.MULTILINE)
_MAGIC_LINE = re.compile(r"^([ \t]*)(?:\w[\w, ]*= *)?(?:%%?[A-Za-z]|![^=\n]).*", re.MULTILINE)
_COLAB_COMMENTED_CELL = re.compile(
    r"(?<=^# Commented out IPython magic to ensure Python compatibility\.\n)"
    rf"((?:# ?(?:#.*)?\n)*)# %%{_RUNS_PYTHON}.*((?:\n#.*)*)",
    re.MULTILINE,
)


def cell_as_python(text: str) -> tuple[str, bool]:
    """A notebook's cell, and whether Jupyter would run it as Python."""
    text = _PYTHON_CELL.sub("", text)
    first = _FIRST_CODE.search(text)
    if not first:
        return text, True
    if first[1]:
        text = re.sub(f"(?m)^{first[1]}", "", text)
    return text, not first[2].startswith("%%")


def script_as_python(text: str) -> str:
    """Colab's export comments out the whole of a cell that starts with a magic."""
    return _COLAB_COMMENTED_CELL.sub(lambda m: m[1] + re.sub(r"\n# ?", "\n", m[2]), text)


def without_line_magics(text: str) -> str:
    """Only for text that is not Python as it stands: a continued line may start with % too."""
    text = _RUN_LINE.sub(lambda m: f"{m[1]}from {m[2].replace('/', '.')} import *", text)
    return _MAGIC_LINE.sub(r"\1pass", _TIMED_LINE.sub(r"\1", text))


def exported_cell(node: ast.stmt) -> str | None:
    """The code in `get_ipython().run_cell_magic("time", "", code)`, as Jupyter exports it."""
    match node:
        case ast.Expr(
            ast.Call(
                ast.Attribute(attr="run_cell_magic"),
                [ast.Constant(str(magic)), _, ast.Constant(str(code))],
            )
        ) if re.match(_RUNS_PYTHON, magic):
            return code
    return None
