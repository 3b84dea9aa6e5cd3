"""Zips that come out the same every time, and the package files that go into them."""

from __future__ import annotations

import io
import zipfile
from collections.abc import Mapping
from pathlib import Path

from rlgrade.files import write_atomically
from rlgrade.sandbox.policy import package_folder

Files = dict[str, bytes]


def write_zip(path: Path, files: Mapping[str, bytes]) -> None:
    write_atomically(path, zipped(files))


def zipped(files: Mapping[str, bytes]) -> bytes:
    """A zip of these files. One that starts with #! is marked executable."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            member = zipfile.ZipInfo(name)
            member.create_system = 3
            member.external_attr = (0o100755 if content.startswith(b"#!") else 0o100644) << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def package_sources(package: str) -> Files:
    """A package's Python files, by their paths from the folder that holds it."""
    folder = Path(package_folder(package) or package)
    return {
        path.relative_to(folder.parent).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*.py"))
    }
