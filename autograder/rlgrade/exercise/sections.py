"""The section: a stretch of a master's text, and the modules beside it that its code imports."""

from __future__ import annotations

import ast
import re
import sys
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from rlgrade.faults import SetupError

MASTER, EXERCISE, ASSIGNMENT = "master.py", "exercise.py", "assignment.py"
BEGIN, END = "# BEGIN SOLUTION", "# END SOLUTION"
_STAFF_ONLY = {MASTER, EXERCISE, ASSIGNMENT, "solution.py"}
_LIKE_A_MARKER = re.compile(r"#.*\b(begin|start|end)\W*sol|#\W*solution\W*(begin|start|end)", re.I)
_HOLDS_A_SOLUTION = re.compile(r"BEGIN (SOLUTION|HIDDEN TESTS|MARK SCHEME)|# ?SOLUTION\b")


class Section(NamedTuple):
    """Cells in jupytext's percent format. An assignment's sections, in order, are its text."""

    # The file that they come from. Their lines keep the numbers that they have there.
    path: Path
    text: str
    # The exercises whose samples lie beside that file, whether or not they are set.
    exercises: Sequence[str] = ()
    # False if it is there only for the model solution to call.
    is_for_students: bool = True
    # True if it was converted from a course's own file, which checks the markers and moves lines.
    is_converted: bool = False
    # Files beside the master that hold its solutions. An import of one hands nothing out.
    withheld: Sequence[str] = ()

    def solution_lines(self) -> set[int]:
        """The numbers of the lines between the markers.

        Anything that only looks like a marker is an error, since it would hand the solution out.
        """
        opened_at, found = 0, set()
        for number, line in enumerate(self.text.split("\n"), 1):
            stripped, wanted = line.strip(), END if opened_at else BEGIN
            if stripped == wanted:
                opened_at = 0 if opened_at else number
            elif not self.is_converted and _LIKE_A_MARKER.search(line):
                raise SetupError(f"{self.path}, line {number}: expected `{wanted}` alone on it.")
            elif opened_at and stripped.startswith("# %%"):
                break
            elif opened_at:
                found.add(number)
        if opened_at:
            raise SetupError(f"{self.path}, line {opened_at}: no `{END}` follows in this cell.")
        return found


def text_of(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise SetupError(f"{path} is not UTF-8.") from None


def parsed(code: str, path: Path | str) -> ast.Module:
    """The tree of some code. A syntax error is a SetupError that names its file."""
    try:
        return ast.parse(code)
    except SyntaxError as error:
        raise SetupError(f"{path}: {error.msg}: {(error.text or '').strip()}") from None


def without_magics(text: str) -> str:
    """The text with lines such as `%matplotlib inline` commented out, so that it parses."""
    return re.sub(r"(?m)^(?=[%!])", "# ", text)


def defined_by(node: ast.stmt) -> str:
    """The name that a statement defines or assigns, or an empty string."""
    if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
        return node.targets[0].id
    return node.name if isinstance(node, (ast.FunctionDef, ast.ClassDef)) else ""


def solved_in(code: str, path: Path | str) -> list[str]:
    """The names whose definitions in some code have a solution, or are part of one."""
    lines = [line.strip() for line in code.split("\n")]
    found = []
    for node in parsed(code, path).body:
        above = lines[: node.lineno]
        if above.count(BEGIN) > above.count(END) or BEGIN in lines[node.lineno : node.end_lineno]:
            found.append(defined_by(node))
    return found


def stub_for(solution: str, indent: str) -> list[str]:
    """The lines that replace a solution: a `raise`, or at the top level None for its variables."""
    if indent:
        return [f"{indent}raise NotImplementedError"]
    statements = parsed(without_magics(solution), "A solution at the top level").body
    names = [defined_by(each) for each in statements if isinstance(each, ast.Assign)]
    return [f"{name} = None" for name in names if name]


def given_modules(sections: Iterable[Section], solved: bool = False) -> dict[str, str]:
    """The text, by path, of the modules that the skeleton imports, or else the model solution."""
    modules: dict[str, str] = {}
    for section in sections:
        folder = section.path.parent
        is_master = section.path.name == MASTER or section.is_converted
        if not is_master or not (solved or section.is_for_students) or "import" not in section.text:
            continue
        left_out = () if solved else section.solution_lines()
        withheld = set(section.withheld) - _STAFF_ONLY
        imported = imported_from(folder, section.text, section.path, left_out, withheld)
        for name, text in imported.items():
            if name in _STAFF_ONLY:
                raise SetupError(
                    f"{section.path} leads to an import of {name}, which students never get. "
                    "Move what it needs into another module."
                )
            if modules.setdefault(name, text) != text:
                raise SetupError(f"{section.path} and an earlier master import different {name}.")
            if not solved and _HOLDS_A_SOLUTION.search(text):
                raise SetupError(
                    f"{folder / name} is handed out whole, yet holds a solution. Solutions stand "
                    "in the master, or in a module that is imported only between its markers."
                )
    return modules


def given_imports(sections: Iterable[Section]) -> list[str]:
    """The packages and modules that the given code of a course's own file imports."""
    found: set[str] = set()
    for each in (each for each in sections if each.is_converted):
        found.update(_imports(parsed(each.text, each.path), [], each.solution_lines()))
    return sorted(name for name in found if "/" not in name)


def imported_from(
    folder: Path,
    code: str,
    path: Path,
    left_out: Container[int] = (),
    withheld: Container[str] = (),
    within: str = "",
) -> dict[str, str]:
    """The folder's modules that code imports, directly or not, outside the lines left out.

    Only those whose path starts with `within` are followed.
    """
    found: dict[str, str] = {}
    wanted = list(_imports(parsed(without_magics(code), path), [], left_out))
    while wanted:
        stem = wanted.pop()
        if not stem.startswith(within):
            continue
        for name in (f"{stem}.py", f"{stem}/__init__.py"):
            if name not in found and name not in withheld and (folder / name).is_file():
                found[name] = text_of(folder / name)
                wanted += _imports(parsed(found[name], folder / name), name.split("/")[:-1], ())
    return found


def _imports(tree: ast.Module, package: list[str], left_out: Container[int]) -> Iterator[str]:
    """Each module that the imports may mean, and each package above it, as a path less `.py`."""
    for node in ast.walk(tree):
        if isinstance(node, (ast.Import, ast.ImportFrom)) and node.lineno not in left_out:
            start: list[str] = []
            if isinstance(node, ast.ImportFrom):
                start = package[: len(package) + 1 - node.level] if node.level else []
                start += node.module.split(".") if node.module else []
            for parts in ([*start, *alias.name.split(".")] for alias in node.names):
                yield from ("/".join(parts[: n + 1]) for n in range(len(parts)))


@contextmanager
def importing_from(folder: Path, may_cache: bool) -> Iterator[None]:
    """Let code import a folder's modules, and then forget them: another may use their names."""
    known, was_uncached = set(sys.modules), sys.dont_write_bytecode
    sys.path.insert(0, str(folder))
    sys.dont_write_bytecode = was_uncached or not may_cache
    try:
        yield
    finally:
        sys.dont_write_bytecode = was_uncached
        sys.path.remove(str(folder))
        sys.path_importer_cache.pop(str(folder), None)
        beside = {each.stem for each in folder.iterdir() if each.suffix == ".py" or each.is_dir()}
        for name in set(sys.modules) - known:
            if name.partition(".")[0] in beside:
                del sys.modules[name]
