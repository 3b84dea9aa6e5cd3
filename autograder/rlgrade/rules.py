"""From a command's ASSIGNMENT, --settings and --seed to what it grades with."""

from __future__ import annotations

import atexit
import shutil
import sys
import tempfile
import zipfile
import zlib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from rlgrade.catalog import (
    CHOICES,
    NAMES,
    course_bank,
    is_homework_file,
    load_assignment,
    source_of,
)
from rlgrade.exercise.assignment import Assignment
from rlgrade.exercise.sections import ASSIGNMENT, MASTER
from rlgrade.faults import SetupError
from rlgrade.settings import Settings, checked, read_toml


@dataclass(frozen=True)
class Rules:
    """An assignment, and the settings that were given for it."""

    assignment: Assignment
    # A built-in name or a full path, by which `reopened` finds the assignment again.
    source: str
    # By field of `Settings`. They override a homework file's own.
    given: dict[str, Any]
    # The files that the settings came from, which student code must not read.
    files: list[Path]

    @property
    def settings(self) -> Settings:
        return replace(self.assignment.settings, **self.given)


def load_rules(typed: str, settings: Path | None = None, seed: int | None = None) -> Rules:
    """The rules that a command's arguments give.

    A settings file replaces a built zip's settings, but for its seed. `seed` overrides both.
    """
    rules = reopened(source_of(typed))
    given, files = rules.given, rules.files
    for choice in _choices(typed, rules):
        print(choice, file=sys.stderr)
    if settings:
        files.append(settings.resolve())
        given = {"seed": given["seed"]} if given else {}
        given |= checked(read_toml(settings), settings)
    if seed is not None:
        given["seed"] = seed
    return replace(rules, given=given, files=files)


def reopened(source: str) -> Rules:
    """The rules of a `source`, with no settings but those of a built zip."""
    path = Path(source)
    if source in NAMES or is_homework_file(path) or not path.is_file():
        return Rules(load_assignment(source), source, {}, [])
    assignment, source, built_with = _open_built_zip(path)
    return Rules(assignment, source, dict(vars(built_with)), [path])


def _choices(typed: str, rules: Rules) -> list[str]:
    """Notices that say which was taken, wherever a name could mean two things."""
    if typed in NAMES and rules.source != typed:
        return [f"Using your folder {rules.source}, not the built-in {typed}."]
    if typed in NAMES and Path(typed, MASTER).exists():
        return [f"Using the built-in {typed}: your folder of that name has no {ASSIGNMENT}."]
    assignment = rules.assignment
    if assignment.folder or not assignment.own_paths:
        return []
    bank = course_bank()
    own = [each for each in assignment.sections[1:] if bank.folder not in each.path.parents]
    graded = [name for name in assignment.names if name not in assignment.companions]
    names = [name for each in own for name in each.exercises if name in graded]
    names += [each.path.parent.name for each in own if not each.exercises]
    replaced = [name for name in dict.fromkeys(names) if name in bank.names]
    return [f"Using your own {', '.join(replaced)}, not the bank's."] if replaced else []


def _open_built_zip(path: Path) -> tuple[Assignment, str, Settings]:
    from pydantic import TypeAdapter

    from rlgrade.hosted.manifest import MANIFEST, OWN, Manifest

    try:
        with zipfile.ZipFile(path) as archive:
            manifest = TypeAdapter(Manifest).validate_json(archive.read(MANIFEST))
            if not manifest.folder:
                return load_assignment(manifest.name), manifest.name, manifest.settings
            # An assignment reads its folder for as long as the command runs.
            unpacked = tempfile.mkdtemp(prefix="rlgrade-")
            atexit.register(shutil.rmtree, unpacked, ignore_errors=True)
            own = [name for name in archive.namelist() if name.startswith(f"{OWN}/")]
            archive.extractall(unpacked, own)
    except (zipfile.BadZipFile, zlib.error, KeyError, ValueError):
        raise SetupError(f"{path} is not the NAME-gradescope.zip of a build. {CHOICES}") from None
    return manifest.assignment(Path(unpacked)), str(path), manifest.settings
