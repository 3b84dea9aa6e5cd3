"""Turning what IPython and its exports accept into Python. Every line keeps its number.

Most uploads have none of it, so a pattern is compiled only once a text shows that it may match.
"""

from __future__ import annotations

import ast
import posixpath
import re
from typing import NamedTuple

_MEASURES = r"(?:time|timeit|capture|prun)\b"
# IPython's own magics that take a file's name, and do not run their cell in the kernel.
_ONLY_WRITES = r"(?:write)?file\b"
_OTHER_PROCESS = r"(?:script|bash|sh|python[23]?|pypy)\b"
_NAMES_A_MODULE = r"""\w+ .{0,300}\.py["']?(?: -\S{1,20}){0,3}[ \t]*$"""
# A course's own magic that names a .py file, as in `%%execwritefile -a work.py`, writes its cell
# to that file and runs it too. These patterns match a magic's name and its arguments.
_WRITES = rf"(?!{_OTHER_PROCESS}|{_MEASURES})(?={_NAMES_A_MODULE})"
_RUNS_PYTHON = rf"(?:{_MEASURES}|(?!{_ONLY_WRITES}){_WRITES})"
_TARGETS = r"(?:\w[\w, ]*= *)?"
_FIRST_CODE = r"(?m)^([ \t]*)([^\s#].*)"
_TIMED_LINE = rf"(?m)^([ \t]*{_TARGETS})%time +"
_RUN_LINE = r"(?m)^([ \t]*)%run +(?:-\w +)*(?:[\"']([^\"'\n]+)[\"']|(\S+)).*"
_MAGIC_LINE = rf"(?m)^([ \t]*)({_TARGETS})(?:%%?[A-Za-z]|![^=\n]).*"
_HELP_LINE = r"(?m)^([ \t]*)(?:\?\??[\w.*]+|[\w.*]+\?\??) *$"
_PROMPTED_LINES = r"(?m)^>>>(?: .*)?(?:\n\.\.\.(?: .*)?$)*"

_COLAB_MARK = "# Commented out IPython magic to ensure Python compatibility.\n"
_COLAB_CELL = rf"(?m)(?<=^{re.escape(_COLAB_MARK)})((?:# ?(?:#.*)?\n)*)# %%({{}})(.*)((?:\n#.*)*)"
# Colab also takes a continued line that starts with the % operator for a magic.
_COLAB_LINE = r"(?m)^# (?= *%(?:time|run|pylab)\b| +% ?\()"

_JUPYTER_MARK = "get_ipython()"
_STRING = r"""('(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*")"""
_JUPYTER_LINE = (
    rf"(?m)^([ \t]*{_TARGETS})get_ipython\(\)\.run_line_magic\('(time|run|pylab)', {_STRING}\)"
)
_JUPYTER_CELL = rf"(?m)^get_ipython\(\)\.run_cell_magic\('(\w+)', {_STRING}, {_STRING}\)"


class WrittenFile(NamedTuple):
    """A cell that a magic writes to a `.py` file."""

    file: str
    text: str
    appends: bool
    is_run_too: bool


def cell_as_python(text: str) -> tuple[str, bool]:
    """A notebook's cell, and whether Jupyter would run it as Python."""
    if "%%" in text:
        text = re.sub(rf"(?m)^[ \t]*%%{_RUNS_PYTHON}.*", "", text)
    text = _without_prompts(text)
    first = re.search(_FIRST_CODE, text)
    if not first:
        return text, True
    if first[1]:
        text = re.sub(f"(?m)^{first[1]}", "", text)
    return text, not first[2].startswith("%%")


def script_as_python(text: str) -> str:
    """Undo what Colab's and Jupyter's exports did to the magics that run Python."""
    if _COLAB_MARK in text:
        text = re.sub(_COLAB_CELL.format(_RUNS_PYTHON), lambda m: m[1] + _uncommented(m[4]), text)
        text = re.sub(_COLAB_LINE, "", text)
    if _JUPYTER_MARK in text:
        text = re.sub(
            _JUPYTER_LINE, lambda m: f"{m[1]}%{m[2]} {_value(m[3])}".replace("\n", " "), text
        )
    return _without_prompts(text)


def without_line_magics(text: str) -> str:
    """Replace `%magic`, `!command` and `name?` lines by Python.

    Use it only on text that does not parse as it stands: a continued line may start with % too.
    """
    text = re.sub(_RUN_LINE, lambda m: f"{m[1]}from {_module_name(m[2] or m[3])} import *", text)
    text = re.sub(r"(?m)^%pylab\b.*", "from pylab import *", text)
    text = re.sub(_TIMED_LINE, r"\1", text)
    text = re.sub(_HELP_LINE, r"\1pass", text)
    return re.sub(_MAGIC_LINE, lambda m: m[1] + (f"{m[2]}[]" if m[2] else "pass"), text)


def written_files(text: str) -> list[WrittenFile]:
    """What `%%writefile` and its like write, in a cell or in an exported script."""
    cells = []
    if _JUPYTER_MARK in text:
        cells += [
            (f"{m[1]} {_value(m[2])}", _value(m[3])) for m in re.finditer(_JUPYTER_CELL, text)
        ]
    if _COLAB_MARK in text:
        matches = re.finditer(_COLAB_CELL.format(_WRITES), text)
        cells += [(m[3], _uncommented(m[4])[1:]) for m in matches]
    if "%%" in text and (match := re.match(r"\s*%%(.*)\n", text)):
        cells.append((match[1], text[match.end() :]))
    found = []
    for magic, content in cells:
        words = re.sub("[\"']", " ", magic).split()
        if re.match(_WRITES, magic):
            file = next((word for word in reversed(words) if word.endswith(".py")), "")
            appends = "-a" in words or "--append" in words
            found.append(WrittenFile(file, content, appends, not re.match(_ONLY_WRITES, magic)))
    return found


def as_identifier(file_name: str) -> str:
    """The name with an underscore for each character that a module's name cannot have."""
    return re.sub(r"\W|^(?=\d)", "_", file_name)


def _module_name(path: str) -> str:
    """The module that a path stands for. The folder is dropped: modules are found anywhere."""
    return as_identifier(posixpath.splitext(posixpath.basename(path))[0])


def _without_prompts(text: str) -> str:
    if ">>>" not in text:
        return text
    return re.sub(_PROMPTED_LINES, lambda match: re.sub(r"(?m)^.{3,4}", "", match[0]), text)


def _uncommented(lines: str) -> str:
    return re.sub(r"\n# ?", "\n", lines)


def _value(literal: str) -> str:
    try:
        return str(ast.literal_eval(literal))
    except (SyntaxError, ValueError):
        return ""


def exported_cell(node: ast.stmt) -> str | None:
    """The code in `get_ipython().run_cell_magic("time", "", code)`, as Jupyter exports it."""
    match node:
        case ast.Expr(
            ast.Call(
                ast.Attribute(attr="run_cell_magic"),
                [ast.Constant(str(magic)), ast.Constant(arguments), ast.Constant(str(code))],
            )
        ) if re.match(_RUNS_PYTHON, f"{magic} {arguments!s}"):
            return code
    return None
