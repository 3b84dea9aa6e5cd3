"""A submission's files, parsed when first asked for, and the modules among them."""

from __future__ import annotations

import posixpath
import sys
from collections.abc import Sequence

from rlgrade_kit.loading.needs import Program
from rlgrade_kit.loading.sources import Cell
from rlgrade_kit.loading.statements import statements_of

PACKAGES = ("numpy", "rlgrade_kit", "tqdm")


class Submission:
    def __init__(
        self, files: dict[str, list[Cell]], graded: Sequence[str], extra_packages: Sequence[str]
    ) -> None:
        self.files = files
        self.graded = graded
        self.packages = (*PACKAGES, *extra_packages)
        self._programs: dict[str, Program] = {}
        self.lines: dict[str, list[str]] = {}

    def program(self, path: str) -> Program:
        if path not in self._programs:
            statements = statements_of(path, self.files[path])
            self.lines.update((each.place, each.lines) for each in statements)
            self._programs[path] = Program(statements, self.graded)
        return self._programs[path]

    def is_provided(self, module: str) -> bool:
        top = module.partition(".")[0]
        return top in self.packages or top in sys.stdlib_module_names

    def what_is_provided(self) -> str:
        return (
            f"You may import the standard library, {', '.join(self.packages)} and your own files."
        )

    def locate(self, module: str, importer: str) -> str | None:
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
            for path in sorted(self.files, key=len):
                head, found, _ = f"/{path[:-3]}/".partition(f"/{tail}/")
                stems += [f"{head}/{tail}"[1:]] if found else []
        for stem in stems:
            for path in self.files:
                is_module = path[:-3] in (stem, f"{stem}/__init__") and path[-3:].lower() == ".py"
                if is_module and path != importer:
                    return path
            is_folder = stem == "." or any(path.startswith(stem + "/") for path in self.files)
            if is_folder and not self.is_provided(module):
                return f"{stem}/__init__.py"
        return None
