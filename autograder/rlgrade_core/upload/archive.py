"""Reading a zip that nobody vouches for. Uploads, exports and kept copies all come through here."""

from __future__ import annotations

import re
import stat
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

# What the standard library raises on bytes that are no proper archive.
FORMAT_ERRORS = (
    *(zipfile.BadZipFile, zlib.error, struct.error, EOFError),
    *(ValueError, RuntimeError, OverflowError, LookupError),
)


class DamagedZip(Exception):
    """A zip, or one file in it, cannot be unpacked."""


class Zip:
    """A zip's `members`, by their paths with forward slashes. Raises DamagedZip."""

    def __init__(self, file: Path | IO[bytes]) -> None:
        with _naming_damage():
            self._archive = zipfile.ZipFile(file)
        self.size = len(self._archive.infolist())
        self.members = {each.filename.replace("\\", "/"): each for each in self._archive.infolist()}

    def is_link(self, path: str) -> bool:
        return stat.S_ISLNK(self.members[path].external_attr >> 16)

    def is_ordinary(self, path: str) -> bool:
        """Whether a file's compression lets it be unpacked a bounded piece at a time."""
        return self.members[path].compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)

    def has_password(self, path: str) -> bool:
        return bool(self.members[path].flag_bits & 1)

    @contextmanager
    def open(self, path: str) -> Iterator[IO[bytes]]:
        """Opens one file. Damage that shows while it is read is raised as DamagedZip too."""
        with _naming_damage(), self._archive.open(self.members[path]) as file:
            yield file


def leaves_archive(path: str) -> bool:
    """Whether a path in an archive points to a place outside it."""
    return ".." in path.split("/") or bool(re.match(r"/|[A-Za-z]:/", path))


@contextmanager
def _naming_damage() -> Iterator[None]:
    try:
        yield
    except FORMAT_ERRORS as error:
        raise DamagedZip(str(error)) from None
