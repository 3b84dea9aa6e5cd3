"""The sources of a notebook that is not read from disk: its cells, and the files they import."""

from __future__ import annotations

import contextlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from rlgrade_kit._runtime.loading.sources import Cell, Sources, read_sources
from rlgrade_kit._runtime.loading.upload import Refusal
from rlgrade_kit._runtime.selfcheck.handout import OPEN_NOTEBOOK

_IMPORT = re.compile(r"^\s*(?:from +([\w.]+)|(?:import|%run) +(.*))", re.MULTILINE)


def colab_notebook() -> Any:
    """Colab keeps the notebook in the browser and in Drive, not in the kernel's folder."""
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
    """The folder is not walked, since on Colab all of Drive may be mounted in it."""
    files = {f"{OPEN_NOTEBOOK}.ipynb": cells}
    pending, seen = list(cells), {"rlgrade_kit"}
    while pending:
        imports = " ".join(map("".join, _IMPORT.findall(pending.pop().text)))
        for module in set(re.findall(r"\w+", imports)) - seen:
            seen.add(module)
            for path in _files_of(module, folder):
                with contextlib.suppress(Refusal):  # an empty file, such as __init__.py
                    found = read_sources(path, [""]).files[path.name]
                    files[path.relative_to(folder).as_posix()] = found
                    pending += found
    return Sources(files, [])


def _files_of(module: str, folder: Path) -> Iterator[Path]:
    # Python's own folders lie deeper, if a virtual environment is kept in the hand-out's.
    added = [place for each in sys.path if (place := folder / each).parent == folder]
    for place in [folder, *added]:
        for pattern in (f"{module}.py", f"{module}.ipynb", f"{module}/**/*.py"):
            yield from place.glob(pattern)
