"""From a command's ASSIGNMENT, --settings and --seed to what it grades with."""

from __future__ import annotations

import atexit
import shutil
import tempfile
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rlgrade.catalog import NAMES, load_assignment
from rlgrade.exercise.assignment import Assignment
from rlgrade.faults import SetupError
from rlgrade.settings import Settings, checked, read_toml


@dataclass(frozen=True)
class Rules:
    """An assignment, and the settings that were given for it."""

    assignment: Assignment
    # Finds the assignment again: a built-in name or a full path.
    source: str
    # By field of `Settings`.
    given: dict[str, Any]
    # Those that the settings came from, which student code must not read.
    files: list[Path]

    @property
    def settings(self) -> Settings:
        return Settings(**self.given)


def load_rules(source: str, settings: Path | None = None, seed: int | None = None) -> Rules:
    """A settings file replaces a built zip's settings. The seed is the last that is given."""
    given: dict[str, Any] = {}
    files = []
    if source not in NAMES and Path(source).is_file():
        files.append(Path(source).resolve())
        assignment, source, built_with = _open_built_zip(files[0])
        given = dict(vars(built_with))
    else:
        assignment = load_assignment(source)
        source = source if source in NAMES else str(Path(source).resolve())
    if settings:
        files.append(settings.resolve())
        given = {"seed": given["seed"]} if given else {}
        given |= checked(read_toml(settings), settings)
    if seed is not None:
        given["seed"] = seed
    return Rules(assignment, source, given, files)


def _open_built_zip(path: Path) -> tuple[Assignment, str, Settings]:
    from rlgrade.hosted.manifest import MANIFEST, Manifest

    try:
        with zipfile.ZipFile(path) as archive:
            manifest = Manifest.model_validate_json(archive.read(MANIFEST))
            if not manifest.folder:
                return load_assignment(manifest.name), manifest.name, manifest.settings
            # An assignment reads its folder for as long as the command runs.
            unpacked = tempfile.mkdtemp(prefix="rlgrade-")
            atexit.register(shutil.rmtree, unpacked, ignore_errors=True)
            own = [name for name in archive.namelist() if name.startswith(f"{manifest.folder}/")]
            archive.extractall(unpacked, own)
    except (zipfile.BadZipFile, zlib.error, KeyError, ValueError):
        raise SetupError(
            f"{path} is not the NAME-gradescope.zip that rlgrade build writes. ASSIGNMENT is that "
            f"zip, a built-in assignment ({', '.join(NAMES)}) or a folder with an assignment.py."
        ) from None
    return manifest.assignment(Path(unpacked)), str(path), manifest.settings
