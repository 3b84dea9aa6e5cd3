"""A master that is the course's own script or notebook, and its text in our percent format."""

from __future__ import annotations

import json
import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from rlgrade.exercise.markers import Forms, forms_of, nbgrader_stub
from rlgrade.exercise.sections import BEGIN, END, Section, defined_by, parsed, solved_in, text_of
from rlgrade.faults import SetupError
from rlgrade_core.upload.magics import cell_as_python, without_line_magics, written_files

_CELL_START = re.compile(r"# ?%%(\s|$)")
_OTTERS_LINE = r"[^\s#][ \t]*# ?SOLUTION[ \t]*$|SOLUTION NO PROMPT|# BEGIN PROMPT"
_NOT_OURS = (
    rf'(?m){_OTTERS_LINE}|## ?BEGIN SOLUTION|# BEGIN QUESTION|"solution": *true'
    r"|(?i:begin\W*(hidden\W*test|mark\W*scheme))"
)
_OTTERS = rf"(?m){_OTTERS_LINE}|# (BEGIN )?IGNORE$|(?i:^## *ignore *##)"
_BOUNDARY = re.compile(
    r"(?:```otter\s+)?#\s+(?:(begin|end)\s+(question|prompt|solution|tests)|assignment\s+config)",
    re.I,
)
_OTTERS_ANSWER = "_Type your answer here, replacing this text._"


@dataclass(frozen=True)
class SourceCell:
    """A cell as the course wrote it. A script without `# %%` lines is one cell."""

    kind: str
    lines: list[str]
    # For messages: its file or cell, and the number of its first line there.
    place: str
    start: int = 1
    # Whether nbgrader's metadata says that it holds a solution.
    is_solution: bool = False
    # Its tags and the names of its metadata.
    labels: str = ""
    # In a script its `# %%` line, and in a notebook its JSON.
    header: str = ""
    stored: dict[str, Any] = field(default_factory=dict)

    def text_of(self, lines: list[str]) -> str:
        """Some of its lines as one text. In a script, those of a text cell stop being comments."""
        text = "\n".join(lines)
        return re.sub("(?m)^# ?", "", text) if self.header and self.kind != "code" else text


class OwnCell(NamedTuple):
    """A cell that students get."""

    source: SourceCell
    # Its lines in the hand-out.
    skeleton: list[str]
    # Its code as plain Python, with its solutions between our markers.
    code: str = ""
    # The names whose definitions have a solution.
    solved: Sequence[str] = ()

    @property
    def text(self) -> str:
        return self.source.text_of(self.skeleton)


def is_in_our_format(text: str) -> bool:
    """Whether the text of a master.py has percent cells, and no marker of another tool."""
    return bool(re.search(r"(?m)^# ?%%", text)) and not re.search(_NOT_OURS, text)


class OwnMaster:
    """The cells of a course's file. Raises SetupError if a marker is not understood."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.is_notebook = path.suffix == ".ipynb"
        # A notebook's JSON.
        self.stored: dict[str, Any] = {}
        cells = self._notebook_cells() if self.is_notebook else _script_cells(path)
        self._is_otters = any(
            _boundary(cell) or re.search(_OTTERS, "\n".join(cell.lines)) for cell in cells
        )
        written = (each for cell in cells for each in written_files("\n".join(cell.lines)))
        # Running the notebook leaves these beside it, with its solutions in them.
        self._written = [Path(each.file).as_posix() for each in written]
        if self._is_otters:
            cells = list(_without_otters_cells(cells))
        self.cells = list(map(self._converted, cells))

    def section(self, exercises: Sequence[str]) -> Section:
        """The master as the rest of rlgrade reads it: in percent format, with our markers."""
        blocks = []
        for cell in self.cells:
            if cell.source.kind == "markdown":
                text = textwrap.indent(cell.text, "# ", lambda _: True)
                blocks.append(f"# %% [markdown]\n{_without_cell_starts(text)}\n")
            elif cell.code.strip():
                blocks += [f"# %%\n{_without_cell_starts(each)}\n" for each in _parts_of(cell)]
        withheld = [self.path.name, *self._written]
        return Section(
            self.path, "\n".join(blocks), exercises, is_converted=True, withheld=withheld
        )

    def _notebook_cells(self) -> list[SourceCell]:
        try:
            self.stored = json.loads(text_of(self.path))
            return [
                SourceCell(
                    cell["cell_type"],
                    re.split(r"\r\n?|\n", "".join(cell["source"])),
                    f"{self.path}, cell {number}",
                    is_solution=bool(metadata.get("nbgrader", {}).get("solution")),
                    labels=" ".join([*metadata, *metadata.get("tags", [])]),
                    stored=cell,
                )
                for number, cell in enumerate(self.stored["cells"], 1)
                for metadata in [cell.get("metadata", {})]
            ]
        except (ValueError, LookupError, TypeError, AttributeError):
            raise SetupError(
                f"{self.path} is damaged, or in an old format. Open it in Jupyter and save it."
            ) from None

    def _converted(self, cell: SourceCell) -> OwnCell:
        is_code = cell.kind == "code"
        forms = forms_of(cell.lines, is_code, self._is_otters, cell.place, cell.start)
        if not forms.has_solution and cell.is_solution:
            magic = [line for line in forms.marked[:1] if line.startswith("%%")]
            solution = forms.marked[len(magic) :]
            forms = Forms([*magic, *nbgrader_stub(is_code)], [*magic, BEGIN, *solution, END])
        elif not forms.has_solution and "solution" in cell.labels.lower():
            raise SetupError(
                f"{cell.place}, line {cell.start}: this cell's tags or metadata call it a "
                "solution, in a way that rlgrade does not know. Put the solution between "
                f"`{BEGIN}` and `{END}`, or remove the tag."
            )
        if not is_code:
            stubs = (*nbgrader_stub(is_code), _OTTERS_ANSWER) if cell.header else ()
            return OwnCell(cell, [f"# {x}" if x in stubs else x for x in forms.skeleton])
        code = self.as_python(forms.marked, forms.has_solution)
        return OwnCell(cell, forms.skeleton, code, solved_in(code, cell.place))

    def as_python(self, lines: list[str], has_solution: bool) -> str:
        """A code cell without its magics. One that is not Python is empty, unless it is work."""
        code, runs = "\n".join(lines), True
        if self.is_notebook:
            code, runs = cell_as_python(code)
        if not (runs or has_solution):
            return ""
        if not _parses(code):
            code = without_line_magics(re.sub(r"(?m)^%(?:re)?load_ext ", "import ", code))
        return code if has_solution or _parses(code) else ""


def _parses(code: str) -> bool:
    try:
        parsed(code, "")
    except SetupError:
        return False
    return True


def _parts_of(cell: OwnCell) -> list[str]:
    """Its code, cut around each definition if several are solved, so that each can be picked."""
    if len(cell.solved) < 2:
        return [cell.code]
    lines, cuts, was_solved = cell.code.split("\n"), [0], False
    for node in parsed(cell.code, cell.source.place).body:
        start = min(each.lineno for each in [node, *getattr(node, "decorator_list", [])]) - 1
        above, is_solved = list(map(str.strip, lines[:start])), defined_by(node) in cell.solved
        if start and (is_solved or was_solved) and above.count(BEGIN) == above.count(END):
            cuts.append(start)
        was_solved = is_solved
    return ["\n".join(lines[start:end]) for start, end in pairwise([*cuts, len(lines)])]


def _without_cell_starts(text: str) -> str:
    return re.sub(r"(?m)^([ \t]*)(?=# ?%%)", r"\1# - ", text)


def _script_cells(path: Path) -> list[SourceCell]:
    cells = [SourceCell("code", [], str(path))]
    for number, line in enumerate(text_of(path).removesuffix("\n").split("\n"), 1):
        if _CELL_START.match(line):
            kind = re.search(r"\[(markdown|md|raw)\]", line)
            cell = SourceCell(
                kind[1].replace("md", "markdown") if kind else "code",
                [],
                str(path),
                number + 1,
                is_solution=bool(re.search(r'"solution": *true', line)),
                labels=" ".join(re.findall(r"tags=\[.*?\]|\w+=", line)),
                header=line,
            )
            cells.append(cell)
        else:
            cells[-1].lines.append(line)
    return cells


def _boundary(cell: SourceCell) -> re.Match[str] | None:
    """The match if this is one of otter's raw cells, which configure, open or close a block."""
    text = cell.text_of(cell.lines).strip()
    is_fenced = text.startswith("```otter") and text.endswith("```") and text.count("```") == 2
    return _BOUNDARY.match(text) if cell.kind == "raw" or is_fenced else None


def _without_otters_cells(cells: list[SourceCell]) -> Iterator[SourceCell]:
    """The cells less otter's boundaries, tests, ignored cells and written solutions."""
    blocks: list[tuple[str, SourceCell]] = []
    needs_prompt = False
    for cell in cells:
        open_kinds = [kind for kind, _ in blocks]
        if boundary := _boundary(cell):
            edge, kind = (each.lower() for each in boundary.groups(""))
            if edge == "begin":
                blocks.append((kind, cell))
                if kind in ("question", "prompt"):
                    needs_prompt = bool(re.search(r"(?i)manual: *true", "\n".join(cell.lines)))
            elif edge == "end" and open_kinds[-1:] == [kind]:
                blocks.pop()
            elif edge == "end":
                wanted = f"END {open_kinds[-1]}" if kind in open_kinds else f"BEGIN {kind}"
                raise SetupError(f"{cell.place}: expected a raw cell `# {wanted.upper()}` above.")
        elif "tests" in open_kinds or re.match(r"(?i)##?\s*ignore", cell.text_of(cell.lines[:1])):
            continue
        elif "solution" not in open_kinds or cell.kind == "code" or "otter_include" in cell.labels:
            yield cell
        elif needs_prompt:
            needs_prompt = False
            yield replace(cell, lines=[_OTTERS_ANSWER])
    if blocks:
        kind, cell = blocks[-1]
        raise SetupError(f"{cell.place}: no raw cell `# END {kind.upper()}` follows.")
