"""Rewrite the core's list of what the hosted grader's libraries lack.

    python scripts/list_lacking.py GRADER_PYTHON STUDENT_PYTHON...

The first has the grader's pinned numpy and scipy; the others span what students may have.
"""

import json
import subprocess
import sys
import textwrap
from pathlib import Path
from typing import Any

CORE_PARENT = Path(__file__).resolve().parents[1] / "autograder"
# What a graded function has use for.
LIBRARIES = """
    abc array bisect cmath collections collections.abc contextlib copy dataclasses datetime decimal
    enum fractions functools heapq itertools json logging math numbers operator random re statistics
    time types typing warnings
    numpy numpy.linalg numpy.ma numpy.random numpy.testing numpy.typing
    scipy scipy.linalg scipy.optimize scipy.signal scipy.sparse scipy.sparse.linalg scipy.special
    scipy.stats
"""
_SURVEY = """
import importlib, importlib.util, json, sys, types
from importlib.metadata import version
from rlgrade_core.portability.numpy_aliases import restore_numpy_aliases

restore_numpy_aliases()
names = {}
for library in sys.argv[2:]:
    if importlib.util.find_spec(library.partition(".")[0]):
        module = importlib.import_module(library)
        found = dir(module) if sys.argv[1] == "all" else getattr(module, "__all__", dir(module))
        names[library] = [each for each in found if each[0] != "_"]
        if sys.argv[1] == "all":
            names[library] += getattr(module, "__all__", [])
packages = {each: version(each) for each in ("numpy", "scipy") if each in names}
modules = [each for each in sys.stdlib_module_names if each[0] != "_"]
print(json.dumps(dict(python=sys.version_info[:2], **packages, modules=modules, names=names)))
"""


def survey(python: str, which: str) -> Any:
    """The versions, modules and library names of a Python: "all" names, or the "public" ones."""
    command = [Path(python).absolute(), "-B", "-W", "ignore", "-c", _SURVEY, which]
    return json.loads(subprocess.check_output([*command, *LIBRARIES.split()], cwd=CORE_PARENT))


def quoted(names: set[str], indent: str) -> str:
    text = " ".join(sorted(names))
    if len(text) < 60:
        return f'"{text}"'
    lines = textwrap.fill(text, 100, initial_indent=indent, subsequent_indent=indent)
    return f'"""\n{lines}\n{indent[4:]}"""'


def main(grader_python: str, *student_pythons: str) -> None:
    grader = survey(grader_python, "all")
    students = [survey(python, "public") for python in student_pythons]
    major, minor = grader["python"]
    numpy, scipy = (grader[each].rpartition(".")[0] for each in ("numpy", "scipy"))
    modules = {each for student in students for each in student["modules"]} - {*grader["modules"]}
    lines = [
        '"""The names that the hosted grader lacks. Made by scripts/list_lacking.py."""',
        f"\nPYTHON = ({major}, {minor})",
        f'VERSIONS = "Python {major}.{minor}, numpy {numpy} and scipy {scipy}"',
        f"MODULES = {quoted(modules, '    ')}",
        "NAMES = {",
    ]
    for library, has in grader["names"].items():
        names = {name for each in students for name in each["names"].get(library, [])} - {*has}
        if names:
            lines.append(f'    "{library}": {quoted(names, " " * 8)},')
    path = CORE_PARENT / "rlgrade_core" / "portability" / "lacking.py"
    path.write_text("\n".join([*lines, "}\n"]), "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
