"""The notebook that is open: which file it is, its cells, and the files that they import."""

from __future__ import annotations

import contextlib
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from os.path import samestat
from pathlib import Path
from typing import Any

from rlgrade_core import OWN_PACKAGES
from rlgrade_core.upload.files import Refusal
from rlgrade_core.upload.sources import Cell, Sources, read_sources

# The stem under which a notebook that is not read from disk stands among the sources.
OPEN_NOTEBOOK = "open-notebook"

_IMPORT = r"(?m)^\s*(?:from +([\w.]+)|(?:import|%run) +(.*))"
_OWN_MODULE = rf"\b(?:{'|'.join(OWN_PACKAGES)})[\w.]*"


class NotebookFile:
    """The file of the notebook that this kernel belongs to, told from its copies in `folder`."""

    def __init__(self, namespace: Mapping[str, Any], folder: Path) -> None:
        self._folder = folder
        # VS Code and Jupyter's server name it as the kernel starts, and miss a later renaming.
        named = Path(namespace.get("__vsc_ipynb_file__") or namespace.get("__session__") or "")
        self._named = named if named.is_absolute() else folder / named.name
        self._identity = self._named.stat() if self._is_there() else None

    def _is_there(self) -> bool:
        return self._named.suffix == ".ipynb" and self._named.is_file()

    def find(self, names: Sequence[str]) -> Path:
        """The file. Raises Refusal rather than guess among copies that mention these names."""
        notebooks = sorted(filter(Path.is_file, self._folder.glob("*.ipynb")))
        # Jupyter saves in place, so the file stays the same one under any name.
        same = [x for x in notebooks if self._identity and samestat(x.stat(), self._identity)]
        if len(same) == 1:
            return same[0]
        if self._is_there():
            return self._named
        copies = [x for x in notebooks if any(name.encode() in x.read_bytes() for name in names)]
        if not copies:
            raise Refusal(f"This notebook is not saved in {self._folder}. Save it there.")
        if len(copies) > 1:
            raise Refusal(
                f"The kernel does not know which of {', '.join(x.name for x in copies)} is open. "
                f'Give its name, as in grader.check_saved("{copies[0].name}").'
            )
        return copies[0]


def saved_sources(path: Path, folder: Path, names: Sequence[str]) -> Sources:
    """One saved notebook and the files that it imports, without any other copy of the work."""
    if not path.is_file():
        raise Refusal(f"There is no notebook {path}.")
    files = read_sources(path, names).files
    return Sources(_own_modules(files[path.name], folder) | files, [])


def colab_notebook() -> Any:
    """The open notebook's JSON, from the browser: Colab keeps no copy in the kernel's folder."""
    answer = sys.modules["google.colab"]._message.blocking_request("get_ipynb", timeout_sec=60)
    if not answer:
        raise Refusal(
            "Colab did not hand over the notebook. Download it, and check it with pytest."
        )
    return answer["ipynb"]


def colab_cells() -> list[Cell]:
    return [
        Cell(number, "".join(cell["source"]))
        for number, cell in enumerate(colab_notebook()["cells"], 1)
        if cell["cell_type"] == "code"
    ]


def with_own_modules(cells: list[Cell], folder: Path) -> Sources:
    """The open notebook's cells, and the files in `folder` that they import."""
    return Sources({f"{OPEN_NOTEBOOK}.ipynb": cells, **_own_modules(cells, folder)}, [])


def _own_modules(cells: list[Cell], folder: Path) -> dict[str, list[Cell]]:
    """The files that these cells import, and so on from there.

    The folder is not walked, since on Colab all of Drive may be mounted in it.
    """
    files = {}
    pending, seen = list(cells), set[str]()
    while pending:
        imports = " ".join(map("".join, re.findall(_IMPORT, pending.pop().text)))
        # `rlgrade_kit.studies.control` is not the student's control.py.
        imports = re.sub(_OWN_MODULE, "", imports)
        for module in set(re.findall(r"\w+", imports)) - seen:
            seen.add(module)
            for path in _files_of(module, folder):
                with contextlib.suppress(Refusal):  # an empty file, such as __init__.py
                    found = read_sources(path, [""]).files[path.name]
                    files[path.relative_to(folder).as_posix()] = found
                    pending += found
    return files


def _files_of(module: str, folder: Path) -> Iterator[Path]:
    """A module's files, in the hand-out's folder or in one directly below it on `sys.path`."""
    # Not deeper: a virtual environment may be kept in the hand-out's folder.
    added = [place for each in sys.path if (place := folder / each).parent == folder]
    for place in [folder, *added]:
        for pattern in (f"{module}.py", f"{module}.ipynb", f"{module}/**/*.py"):
            yield from place.glob(pattern)
