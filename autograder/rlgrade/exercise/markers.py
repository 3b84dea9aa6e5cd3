"""The markers within one cell of a course's own file: nbgrader's, otter's and ours."""

from __future__ import annotations

import ast
import re
from collections.abc import Sequence
from typing import NamedTuple

from rlgrade.exercise.sections import BEGIN, END, stub_for
from rlgrade.faults import SetupError

_REGION = re.compile(
    r"\s*(?P<lead>[#=*<!\- ]*)(?P<edge>BEGIN|END) "
    r"(?P<kind>SOLUTION|HIDDEN TESTS|MARK SCHEME|IGNORE)(?P<no_stub> NO PROMPT)?[#=*>\-\s]*"
)
# Otter's prompt is mostly in a string, whose quotes stand before the marker.
_PROMPT = re.compile(r"""(?P<lead>[\s'";]*)# (?P<edge>BEGIN|END) (?P<kind>PROMPT)\s*""")
_SOLUTION_LINE = re.compile(r"(?P<code>.*\S)\s*# ?SOLUTION(?P<no_stub> NO PROMPT)?\s*")
_EDGE = (
    r"(?<![A-Z])(BEGIN|START|END)[\W_]*(SOL(?![VEIA])|HIDDEN|MARK[\W_]*SCH|PROMPT|IGNORE\W*$)"
    r"|BEGIN[\W_]*(TESTS|ANSWER)|SOLUTION[\W_]*(BEGIN|START|END)(?![A-Z])"
)
_LIKE_A_MARKER_IN_CODE = re.compile(
    rf"(?i:#.*({_EDGE})|#\W*(SOLUTION|HIDDEN\W*TESTS?)(\W+NO\W+PROMPT)?\W*$)"
    r"|# *SOLUTION|# *HIDDEN\W*$|(BEGIN|END) (SOLUTION|HIDDEN|MARK)"
)
# Prose may use these words, so in a text cell they must start the line or be in capitals.
_LIKE_A_MARKER_IN_TEXT = re.compile(rf"(?i:^\W*({_EDGE}))|{_EDGE}|^\W*SOLUTION\b|```otter")


class Forms(NamedTuple):
    """A cell's lines as students get them, and with its solutions between our markers."""

    skeleton: list[str]
    marked: list[str]

    @property
    def has_solution(self) -> bool:
        return BEGIN in map(str.strip, self.marked)


def nbgrader_stub(is_code: bool, indent: str = "") -> list[str]:
    lines = ["# YOUR CODE HERE", "raise NotImplementedError()"] if is_code else ["YOUR ANSWER HERE"]
    return [indent + line for line in lines]


def forms_of(lines: Sequence[str], is_code: bool, is_otters: bool, place: str, start: int) -> Forms:
    """Both forms of a cell. Hidden tests, mark schemes and ignored lines are in neither.

    `is_otters` says whose `# BEGIN SOLUTION` is, since otter's and ours are spelt alike. Raises
    SetupError, with the `place` and the line counted from `start`, for a marker that is not clear.
    """
    forms = Forms([], [])
    opening: re.Match[str] | None = None
    inside: list[tuple[str, str]] = []
    opened_at = ""
    for number, line in enumerate(lines, start):
        where = f"{place}, line {number}"
        marker = _REGION.fullmatch(line) or _PROMPT.fullmatch(line)
        if not marker and opening:
            inside.append((line, where))
        elif not marker:
            _add_line(forms, line, is_code, is_otters, where)
        elif not opening and marker["edge"] == "BEGIN":
            opening, inside, opened_at = marker, [], where
        elif opening and marker["edge"] == "END" and marker["kind"] == opening["kind"]:
            if opening["kind"] == "SOLUTION":
                solution = [each for each, _ in inside]
                # A marker is a comment, so only the code is sure to be indented rightly.
                code = (each for each in solution if each.strip()[:1] not in ("", "#"))
                indent = _indent_of(next(code, opening.string)) if is_code else ""
                forms.skeleton.extend(_stub(opening, solution, indent, is_code, is_otters))
                forms.marked.extend([indent + BEGIN, *solution, indent + END])
            elif opening["kind"] == "PROMPT":
                prompt = Forms(forms.skeleton, []) if opening["lead"].strip() else forms
                for each, its_place in inside:
                    _add_line(prompt, each, is_code, is_otters, its_place)
            opening = None
        else:
            wanted = f"END {opening['kind']}" if opening else f"BEGIN {marker['kind']}"
            raise SetupError(f"{where}: expected `{wanted}` before `{line.strip()}`.")
    if opening:
        raise SetupError(f"{opened_at}: no `END {opening['kind']}` follows in this cell.")
    return forms


def _add_line(forms: Forms, line: str, is_code: bool, is_otters: bool, where: str) -> None:
    """Add a line that is in no region. Otter may have marked it at its end."""
    if line.rstrip().endswith("# IGNORE"):
        return
    marker = _SOLUTION_LINE.fullmatch(line) if is_code else None
    if marker and not marker["code"].lstrip().startswith("#"):
        code = marker["code"]
        if sum(map(code.count, "([{")) != sum(map(code.count, ")]}")):
            raise SetupError(
                f"{where}: `# SOLUTION` hides only this line of a longer statement. Put the "
                f"statement between `{BEGIN}` and `{END}`."
            )
        forms.marked.extend([_indent_of(code) + BEGIN, code, _indent_of(code) + END])
        if not marker["no_stub"]:
            forms.skeleton.append(_otter_stub(code))
    elif (_LIKE_A_MARKER_IN_CODE if is_code else _LIKE_A_MARKER_IN_TEXT).search(line):
        raise SetupError(
            f"{where}: `{line.strip()}` looks like a marker, but is not one that rlgrade knows, so "
            f"a solution could be handed out. Write `{BEGIN}` and `{END}`, each alone on its line. "
            "If it marks nothing, reword it."
        )
    else:
        forms.marked.append(line)
        if not (is_otters and line.rstrip().endswith("# SEED")):
            forms.skeleton.append(line)


def _stub(
    opening: re.Match[str], solution: list[str], indent: str, is_code: bool, is_otters: bool
) -> list[str]:
    """The lines that the marker's tool leaves in place of a solution."""
    if opening["no_stub"]:
        return []
    if not is_code or opening["lead"] != "# ":
        return nbgrader_stub(is_code, indent)
    return [f"{indent}..."] if is_otters else stub_for("\n".join(solution), indent)


def _otter_stub(line: str) -> str:
    """An assignment keeps its target, and any other line becomes `...`."""
    try:
        statement = ast.parse(line.strip()).body[0]
    except SyntaxError:
        statement = ast.Pass()
    if isinstance(statement, ast.Assign):
        target = ast.get_source_segment(line.strip(), statement.targets[0])
        return f"{_indent_of(line)}{target} = ..."
    return f"{_indent_of(line)}..."


def _indent_of(line: str) -> str:
    return line.removesuffix(line.lstrip())
