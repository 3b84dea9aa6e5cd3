"""Turning what IPython and its exports accept into Python. Every line keeps its number."""

from __future__ import annotations

import ast
import posixpath
import re

_RUNS_PYTHON = r"(?:time|timeit|capture|prun)\b"
_PYTHON_CELL = re.compile(rf"^[ \t]*%%{_RUNS_PYTHON}.*", re.MULTILINE)
_FIRST_CODE = re.compile(r"^([ \t]*)([^\s#].*)", re.MULTILINE)
_TARGETS = r"(?:\w[\w, ]*= *)?"
_TIMED_LINE = re.compile(rf"^([ \t]*{_TARGETS})%time +", re.MULTILINE)
_RUN_LINE = re.compile(r"^([ \t]*)%run +(?:-\w +)*(?:[\"']([^\"'\n]+)[\"']|(\S+)).*", re.MULTILINE)
_MAGIC_LINE = re.compile(rf"^([ \t]*)({_TARGETS})(?:%%?[A-Za-z]|![^=\n]).*", re.MULTILINE)
_HELP_LINE = re.compile(r"^([ \t]*)(?:\?\??[\w.*]+|[\w.*]+\?\??) *$", re.MULTILINE)
_PROMPTED_LINES = re.compile(r"^>>>(?: .*)?(?:\n\.\.\.(?: .*)?$)*", re.MULTILINE)
_WRITES = r"(?:write)?file"

_COLAB_MARK = "# Commented out IPython magic to ensure Python compatibility.\n"
_COLAB_CELL = rf"(?<=^{re.escape(_COLAB_MARK)})((?:# ?(?:#.*)?\n)*)# %%(MAGIC)(.*)((?:\n#.*)*)"
_COLAB_PYTHON_CELL = re.compile(_COLAB_CELL.replace("MAGIC", _RUNS_PYTHON), re.MULTILINE)
_COLAB_WRITING_CELL = re.compile(_COLAB_CELL.replace("MAGIC", _WRITES), re.MULTILINE)
# Colab also takes a continued line that starts with the % operator for a magic.
_COLAB_LINE = re.compile(r"^# (?= *%(?:time|run|pylab)\b| +% ?\()", re.MULTILINE)

_STRING = r"""('(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*")"""
_EXPORTED_LINE = re.compile(
    rf"^([ \t]*{_TARGETS})get_ipython\(\)\.run_line_magic\('(time|run|pylab)', {_STRING}\)",
    re.MULTILINE,
)
_EXPORTED_WRITING_CELL = re.compile(
    rf"^get_ipython\(\)\.run_cell_magic\('{_WRITES}', {_STRING}, {_STRING}\)", re.MULTILINE
)


def cell_as_python(text: str) -> tuple[str, bool]:
    """A notebook's cell, and whether Jupyter would run it as Python."""
    text = _without_prompts(_PYTHON_CELL.sub("", text))
    first = _FIRST_CODE.search(text)
    if not first:
        return text, True
    if first[1]:
        text = re.sub(f"(?m)^{first[1]}", "", text)
    return text, not first[2].startswith("%%")


def script_as_python(text: str) -> str:
    """Undoes what Colab's and Jupyter's exports did to the magics that run Python."""
    if _COLAB_MARK in text:
        text = _COLAB_PYTHON_CELL.sub(lambda match: match[1] + _uncommented(match[4]), text)
        text = _COLAB_LINE.sub("", text)
    text = _EXPORTED_LINE.sub(lambda m: f"{m[1]}%{m[2]} {_value(m[3])}".replace("\n", " "), text)
    return _without_prompts(text)


def without_line_magics(text: str) -> str:
    """Only for text that is not Python as it stands: a continued line may start with % too."""
    text = _RUN_LINE.sub(lambda m: f"{m[1]}from {_module_name(m[2] or m[3])} import *", text)
    text = re.sub(r"(?m)^%pylab\b.*", "from pylab import *", text)
    text = _HELP_LINE.sub(r"\1pass", _TIMED_LINE.sub(r"\1", text))
    return _MAGIC_LINE.sub(lambda m: m[1] + (f"{m[2]}[]" if m[2] else "pass"), text)


def written_files(text: str) -> list[tuple[str, str]]:
    """The arguments and the content of each `%%writefile`, in a cell or in an exported script."""
    found = [(_value(m[1]), _value(m[2])) for m in _EXPORTED_WRITING_CELL.finditer(text)]
    if _COLAB_MARK in text:
        found += [(m[3], _uncommented(m[4])[1:]) for m in _COLAB_WRITING_CELL.finditer(text)]
    if match := re.match(rf"\s*%%{_WRITES} (.*)\n", text):
        found.append((match[1], text[match.end() :]))
    return found


def as_identifier(file_name: str) -> str:
    return re.sub(r"\W|^(?=\d)", "_", file_name)


def _module_name(path: str) -> str:
    """Its folder is left out, as modules are found wherever they lie."""
    return as_identifier(posixpath.splitext(posixpath.basename(path))[0])


def _without_prompts(text: str) -> str:
    return _PROMPTED_LINES.sub(lambda match: re.sub(r"(?m)^.{3,4}", "", match[0]), text)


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
                [ast.Constant(str(magic)), _, ast.Constant(str(code))],
            )
        ) if re.match(_RUNS_PYTHON, magic):
            return code
    return None
