"""One master gives the skeleton, the notebook and the model solution.

It is a jupytext percent-format file. Solutions stand between marker lines, and cells tagged
"notebook" go only into the notebook.
"""

from __future__ import annotations

import ast
import re
import textwrap
from typing import Any, NamedTuple

import jupytext
import nbformat

from rlgrade.exercise.assignment import Assignment
from rlgrade.faults import SetupError
from rlgrade.settings import Settings
from rlgrade_kit._runtime.loading.submission import PACKAGES

BEGIN, END = "# BEGIN SOLUTION", "# END SOLUTION"
_LIKE_A_MARKER = re.compile(r"#.*\b(begin|start|end)\W*sol|#\W*solution\W*(begin|start|end)", re.I)

_INSTRUCTIONS = """\
## Checking and handing in

Work in **either** `{name}.py` **or** `{name}.ipynb`, and hand in that file.

{items}"""

# One definition, so that the student's code gains no names that the grader would have to load.
_SET_UP = """\
# Set-up. On Colab, this asks you to upload {name}-handout.zip.
def start_grader():
    import io
    import shutil
    import sys
    import tempfile
    import zipfile
    from pathlib import Path

    mark = Path("test_{name}.py")
    is_found = mark.exists() or "rlgrade_kit._runtime.selfcheck.live" in sys.modules
    if not is_found and "google.colab" not in sys.modules:
        raise FileNotFoundError(
            f"The hand-out's files are not in {{Path.cwd()}}. Unzip all of {name}-handout.zip, "
            "put this notebook beside {name}.py, and open it from there."
        )
    if not is_found:
        from google.colab import files

        with tempfile.TemporaryDirectory() as unpacked:
            for upload in filter(zipfile.is_zipfile, map(io.BytesIO, files.upload().values())):
                zipfile.ZipFile(upload).extractall(unpacked)
            for found in Path(unpacked).rglob(mark.name):
                shutil.copytree(found.parent, ".", dirs_exist_ok=True)
        if not mark.exists():
            raise FileNotFoundError("Run this cell again, and choose {name}-handout.zip.")

    from rlgrade_kit._runtime.selfcheck.live import Grader

    try:
        import otter
    except ImportError:
        return Grader(globals())
    return Grader(globals(), otter.Notebook() if mark.exists() else None)


grader = start_grader()"""

_LAST_TEXT = """\
## Before you hand in

**Save the notebook**, then run this cell. It checks the saved file as the grader will load it: what
lives only in the kernel, such as a cell that you have deleted, is gone there."""

_LAST_CHECK = "grader.check_saved()"


class _Cell(NamedTuple):
    is_text: bool
    skeleton: str
    solution: str
    is_notebook_only: bool = False


class Master:
    def __init__(self, assignment: Assignment, settings: Settings) -> None:
        self._path = assignment.folder / "master.py"
        text = self._path.read_text("utf-8-sig")
        self._check_markers(text)
        name, points = assignment.name, assignment.points(settings)
        self._cells: list[_Cell] = []
        unseen = set(points)
        for cell in jupytext.reads(text, "py:percent").cells:
            is_notebook_only = "notebook" in cell.metadata.get("tags", [])
            if cell.cell_type != "code":
                if BEGIN.lstrip("# ") in cell.source:
                    raise SetupError(f"{self._path}: a solution stands in a text cell.")
                self._cells.append(_Cell(True, cell.source, cell.source, is_notebook_only))
                continue
            graded = [] if is_notebook_only else self._graded_in(cell.source, points)
            heading = "".join(f"# {each}: {points[each]:g} points\n" for each in graded)
            skeleton, solution = (heading + each for each in _both_forms(cell.source))
            self._cells.append(_Cell(False, skeleton, solution, is_notebook_only))
            for each in graded:
                check = f'grader.check("{each}")'
                self._cells.append(_Cell(False, check, check, True))
            unseen -= set(graded)
        if unseen:
            raise SetupError(f"{self._path} has no solution between markers for {min(unseen)}.")
        packages = ", ".join([*PACKAGES, *settings.packages])
        items = "\n".join(dict.fromkeys(each.instructions for each in assignment.exercises))
        instructions = _INSTRUCTIONS.format(
            name=name, items=items.format(name=name, packages=packages)
        )
        set_up = _SET_UP.format(name=name)
        start = next(i for i, cell in enumerate(self._cells) if not cell.is_text)
        self._cells[start:start] = [
            _Cell(True, instructions, instructions),
            _Cell(False, set_up, set_up, True),
        ]
        self._cells += [
            _Cell(True, _LAST_TEXT, _LAST_TEXT, True),
            _Cell(False, _LAST_CHECK, _LAST_CHECK, True),
        ]

    @property
    def handed_out_code(self) -> str:
        return "\n".join(cell.skeleton for cell in self._cells if not cell.is_text)

    def script(self, solved: bool = False) -> str:
        blocks = []
        for cell in (cell for cell in self._cells if not cell.is_notebook_only):
            text = cell.solution if solved else cell.skeleton
            commented = textwrap.indent(text, "# ", lambda _: True)
            blocks.append(re.sub(r" +$", "", commented, flags=re.M) if cell.is_text else text)
        return "\n\n\n".join(blocks) + "\n"

    def notebook(self, solved: bool = False) -> str:
        make: Any = nbformat.v4
        cells = [
            (make.new_markdown_cell if cell.is_text else make.new_code_cell)(
                cell.solution if solved else cell.skeleton, id=f"cell-{position}"
            )
            for position, cell in enumerate(self._cells, 1)
        ]
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        notebook = make.new_notebook(cells=cells, metadata={"kernelspec": kernel})
        return f"{make.writes(notebook)}\n"

    def _check_markers(self, text: str) -> None:
        """A marker that was not recognised would hand the solution out."""
        opened_at = 0
        for number, line in enumerate(text.split("\n"), 1):
            stripped = line.strip()
            if stripped == (END if opened_at else BEGIN):
                opened_at = 0 if opened_at else number
            elif _LIKE_A_MARKER.search(line):
                wanted = END if opened_at else BEGIN
                raise SetupError(f"{self._path}, line {number}: expected `{wanted}` alone on it.")
            elif opened_at and stripped.startswith("# %%"):
                break
        if opened_at:
            raise SetupError(f"{self._path}, line {opened_at}: no `{END}` follows in this cell.")

    def _graded_in(self, code: str, names: dict[str, float]) -> list[str]:
        try:
            nodes = ast.parse(code).body
        except SyntaxError as error:
            raise SetupError(f"{self._path}: {error.msg}: {(error.text or '').strip()}") from None
        lines = code.split("\n")
        graded = []
        for node in nodes:
            name = _defined_by(node)
            near = lines[max(node.lineno - 2, 0) : node.end_lineno]
            if name in names and any(line.strip() == BEGIN for line in near):
                graded.append(name)
        return graded


def _defined_by(node: ast.stmt) -> str:
    if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
        return node.targets[0].id
    return node.name if isinstance(node, ast.FunctionDef) else ""


def _both_forms(code: str) -> tuple[str, str]:
    """In a function a solution becomes a `raise`; at the top level, its names become None."""
    block = re.compile(rf"^([^\S\n]*){BEGIN}[^\S\n]*\n(.*?)^[^\S\n]*{END}[^\S\n]*$\n?", re.M | re.S)

    def blank(match: re.Match[str]) -> str:
        if match[1]:
            return f"{match[1]}raise NotImplementedError\n"
        names = [
            _defined_by(node) for node in ast.parse(match[2]).body if isinstance(node, ast.Assign)
        ]
        return "".join(f"{name} = None\n" for name in names if name)

    return block.sub(blank, code).strip("\n"), block.sub(r"\2", code).strip("\n")
