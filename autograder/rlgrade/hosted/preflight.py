"""The last step of setup.sh: it makes the cases ready, and fails if a package cannot be used."""

from __future__ import annotations

import sys
import tempfile
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

from rlgrade.faults import SetupError
from rlgrade.hosted.manifest import Manifest
from rlgrade.judge.grader import Grader
from rlgrade.sandbox.policy import import_path, package_folder
from rlgrade.settings import Settings
from rlgrade_core.running.local import LocalWorker
from rlgrade_core.running.runner import Runner
from rlgrade_core.upload.sources import read_sources
from rlgrade_core.upload.submission import PACKAGES
from rlgrade_core.worker.packages import PRELOADED, preload

_IMPORT_SECONDS = 120


def prepare(source: Path) -> None:
    manifest = Manifest.read(source)
    import_path([*PACKAGES, *manifest.settings.packages])
    preload(manifest.settings.packages)
    check_memory_for_imports(manifest.settings)
    Grader(manifest.assignment(source), manifest.settings, None).keep_cases()


def check_memory_for_imports(settings: Settings) -> None:
    """Raise SetupError if the memory limit stops students from importing the course's packages.

    It tries those that are installed here, and that workers do not import before the limit applies.
    """
    names = [each for each in settings.packages if each not in PRELOADED and package_folder(each)]
    can_import = partial(_can_import, names, list(settings.packages))
    if names and not can_import(settings.memory_mb) and can_import(None):
        raise SetupError(
            f"Student code cannot import {', '.join(names)} within the memory limit of "
            f"{settings.memory_mb} MB. Raise the setting memory_mb. The limit counts all the "
            "memory that a package reserves, which can be far more than it uses."
        )


def _can_import(names: Sequence[str], packages: Sequence[str], memory_mb: int | None) -> bool:
    """Whether a worker that is allowed these `packages` can import all of the `names`."""
    listed = ", ".join(names)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "trial.py")
        path.write_text(f"import {listed}\ndef trial(packages=[{listed}]):\n    return 1\n")
        sources = read_sources(path, ["trial"])
    start = partial(LocalWorker, memory_mb)
    with closing(Runner(start, sources, ["trial"], packages, _IMPORT_SECONDS)) as runner:
        runner.choose("trial")
        return not runner.load("trial", 0).fault


if __name__ == "__main__":
    prepare(Path(sys.argv[1]))
