"""A submission's files, parsed when first asked for, and the modules among them."""

from __future__ import annotations

import posixpath
import sys
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import PurePosixPath

from rlgrade_kit.loading.needs import Program, state_in
from rlgrade_kit.loading.sources import Cell, module_stem
from rlgrade_kit.loading.statements import Statement, statements_of

PACKAGES = ("numpy", "rlgrade_kit", "tqdm")


class Submission:
    def __init__(
        self, files: dict[str, list[Cell]], graded: Sequence[str], extra_packages: Sequence[str]
    ) -> None:
        self.files = files
        self.graded = graded
        self.packages = (*PACKAGES, *extra_packages)
        self.lines: dict[str, list[str]] = {}
        self.statements = cache(self._statements)
        self.program = cache(self._program)
        self.locate = cache(self._locate)
        self._state = cache(lambda path: state_in(self.statements(path)))

    def _statements(self, path: str) -> list[Statement]:
        statements = statements_of(path, self.files.get(path, []))
        self.lines.update((each.place, each.lines) for each in statements)
        return statements

    def _program(self, path: str) -> Program:
        def state_of(module: str) -> set[str]:
            found = self.locate(module, path)
            return self._state(found) if found else set()

        return Program(self.statements(path), self.graded, state_of)

    def is_provided(self, module: str) -> bool:
        top = module.partition(".")[0]
        return top in self.packages or top in sys.stdlib_module_names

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
        plainest_last = sorted(self.files, key=len, reverse=True)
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
                stems += [stem] if len(stems) < 2 else []
        return found
