"""A submission's files, parsed when first asked for, and the modules among them."""

from __future__ import annotations

import posixpath
import sys
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import PurePosixPath

from rlgrade_core import OWN_PACKAGES
from rlgrade_core.upload.program import Program
from rlgrade_core.upload.sources import Cell, module_stem
from rlgrade_core.upload.statements import Statement, statements_of

PACKAGES = ("numpy", "scipy", "rlgrade_kit", "tqdm")
# These only show things. `worker/display.py` stands in for them.
DISPLAY_PACKAGES = ("matplotlib", "mpl_toolkits", "pylab", "seaborn", "IPython", "ipywidgets")


class Submission:
    """An upload's files, and what they may import.

    `lines` has the text of all that has been parsed, by place: a file, or a notebook's cell.
    """

    def __init__(
        self, files: dict[str, list[Cell]], graded: Sequence[str], extra_packages: Sequence[str]
    ) -> None:
        self.files = files
        self.graded = graded
        self.packages = tuple(dict.fromkeys([*PACKAGES, *extra_packages]))
        self.lines: dict[str, list[str]] = {}
        self.program = cache(self._program)
        self.locate = cache(self._locate)

    def _program(self, path: str) -> Program:
        statements = statements_of(path, self.files.get(path, []))
        self.lines.update((each.place, each.lines) for each in statements)
        return Program(statements, self.graded)

    def is_provided(self, module: str) -> bool:
        """Whether the grader has this module, or a stand-in for it."""
        top = module.partition(".")[0]
        # The kit's classes are defined in the core, which pickle imports to find them.
        is_ours = top in OWN_PACKAGES or top in DISPLAY_PACKAGES
        return is_ours or top in self.packages or top in sys.stdlib_module_names

    def foreign_imports(self, statement: Statement, path: str) -> set[str]:
        """The packages that a statement of the file `path` imports, and the grader lacks."""
        return {
            module.partition(".")[0]
            for module in statement.names.imports
            if not self.is_provided(module) and not self.locate(module, path)
        }

    def what_is_provided(self) -> str:
        return (
            f"You may import the standard library, {', '.join(self.packages)} and your own files."
        )

    def _locate(self, module: str, importer: str) -> str | None:
        """The student's own file or folder that `importer` means by a module name."""
        name = module.lstrip(".")
        if name == module and name.partition(".")[0] in self.packages:
            return None
        climb = [".."] * (len(module) - len(name) - 1)
        tail = name.replace(".", "/")
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(importer), *climb, tail))
        stems = [beside]
        if name == module and not self.is_provided(name):
            # Wherever else it is, sys.path may have been pointed there.
            stems += self._stems_by_ending.get(tail, [])
        for stem in stems:
            for path in map(self._modules.get, (f"{stem}/__init__", stem)):
                if path and path != importer:
                    return path
        folder = next((stem for stem in stems if stem in self._folders), None)
        return f"{folder}/__init__.py" if folder and not self.is_provided(module) else None

    @cached_property
    def _modules(self) -> dict[str, str]:
        """Each module's file. Of several, a `.py` file with the shortest name is taken."""
        plainest_last = sorted(self.files, key=lambda path: (".ipynb" in path, len(path)))[::-1]
        return {stem: path for path in plainest_last if (stem := module_stem(path))}

    @cached_property
    def _folders(self) -> set[str]:
        return {".", *(str(each) for path in self._modules for each in PurePosixPath(path).parents)}

    @cached_property
    def _stems_by_ending(self) -> dict[str, list[str]]:
        """Modules and folders by each name that could lead to them; the shortest two of each."""
        found: dict[str, list[str]] = {}
        for stem in sorted([*self._modules, *self._folders], key=lambda stem: (len(stem), stem)):
            parts = stem.split("/")
            for start in range(len(parts)):
                stems = found.setdefault("/".join(parts[start:]), [])
                if len(stems) < 2:
                    stems.append(stem)
        return found
