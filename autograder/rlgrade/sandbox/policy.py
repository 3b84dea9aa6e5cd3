"""What a worker may read, and what it is tried against."""

import glob
import importlib.util
import os
import sys
import sysconfig
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import rlgrade_core
from rlgrade.faults import GraderFault

_PACKAGES_WITH_ANSWERS = ("rlgrade_course", "rlgrade_reference")
_SYSTEM = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/usr/share/zoneinfo")
_SYSTEM_FILES = ("/etc/ld.so.cache", "/etc/localtime", "/dev/urandom")


def package_folder(name: str) -> str | None:
    """Where a top-level package is, without importing it."""
    spec = importlib.util.find_spec(name)
    if spec is None:
        return None
    return next(iter(spec.submodule_search_locations or []), spec.origin)


def import_path(packages: Iterable[str]) -> list[str]:
    """The standard library and the folders that hold these packages."""
    standard = sysconfig.get_path("stdlib")
    folders = [standard, *(each for each in sys.path if each.endswith("lib-dynload"))]
    for package in packages:
        folder = package_folder(package)
        if folder is None:
            raise GraderFault(f"Students may import {package}, but it is not installed here.")
        folders.append(os.path.dirname(folder))
    # These hold what the packages themselves import.
    folders += [each for each in sys.path if each.endswith(("site-packages", "dist-packages"))]
    return list(dict.fromkeys(map(os.path.realpath, folders)))


@dataclass(frozen=True)
class WorkerPolicy:
    """What a worker may import and use. It must not read `secrets`, nor write `outputs`."""

    packages: Sequence[str]
    memory_mb: int
    secrets: Sequence[Path] = ()
    outputs: Sequence[Path] = ()

    @cached_property
    def request(self) -> dict[str, Any]:
        path = import_path(self.packages)
        readable = [*path, *_SYSTEM, *_SYSTEM_FILES, os.path.join(sys.base_prefix, "lib")]
        readable.append(os.path.realpath(rlgrade_core.__path__[0]))
        secrets = [*filter(None, map(package_folder, _PACKAGES_WITH_ANSWERS))]
        secrets += map(str, self.secrets)
        # Another installation may lie in a folder that the worker needs.
        for root in readable:
            for pattern in ("", "python3*/*-packages/", "*-packages/"):
                for package in _PACKAGES_WITH_ANSWERS:
                    secrets += glob.glob(f"{glob.escape(root)}/{pattern}{package}")
        real_secrets = sorted(set(map(os.path.realpath, secrets)))
        return {
            "import_path": path,
            "readable": readable,
            "secrets": real_secrets,
            "unreadable": [*filter(None, map(_a_file_in, real_secrets))],
            "unwritable": [os.path.realpath(each) for each in self.outputs],
            "packages": list(self.packages),
            "memory_mb": self.memory_mb,
            "judge": os.getpid(),
        }


def _a_file_in(path: str) -> str | None:
    if os.path.isfile(path):
        return path
    files = (os.path.join(top, name) for top, _, names in os.walk(path) for name in sorted(names))
    return next((file for file in files if not os.path.islink(file)), None)
