"""An export's files, in a folder or a zip. No link is followed."""

from __future__ import annotations

import os
import re
import stat
import tempfile
import zipfile
import zlib
from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Literal

from rlgrade.faults import GraderFault, SetupError
from rlgrade_core.upload.files import (
    MAX_FILES,
    MAX_FOLDER_DEPTH,
    MAX_TEXT_FILE_BYTES,
    MB,
    Refusal,
    is_archive,
    is_named_as_code,
)

MAX_UNPACKED_BYTES = 500 * MB
_MAX_NAME_BYTES = 255

Kind = Literal["file", "folder", "link"]


class Storage(ABC):
    """Paths have forward slashes and start at the export's top. A folder's ends in a slash."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.unsafe_paths: list[str] = []

    @abstractmethod
    def entries(self, folder: str) -> dict[str, Kind]: ...

    @abstractmethod
    def open(self, path: str) -> IO[bytes]: ...

    def holds(self, path: str) -> bool:
        folder = ""
        for name in path.rstrip("/").split("/"):
            if name not in self.entries(folder):
                return False
            folder += f"{name}/"
        return True

    @contextmanager
    def upload(self, parts: Mapping[str, str], scratch: Path) -> Iterator[Path]:
        """One submission as the grader takes it. Raises Refusal if it is past the limits."""
        with tempfile.TemporaryDirectory(dir=scratch) as folder:
            room = MAX_UNPACKED_BYTES
            for count, (name, path) in enumerate(self._files(parts), 1):
                if count > MAX_FILES:
                    raise Refusal(f"The upload holds more than {MAX_FILES:,} files, the limit.")
                room -= self._copy(path, Path(folder, name), room)
            only = list(parts) if len(parts) == 1 else []
            yield Path(folder, *only)

    def _files(self, parts: Mapping[str, str], depth: int = 0) -> Iterator[tuple[str, str]]:
        for name, path in parts.items():
            if len(os.fsencode(name.rpartition("/")[2])) > _MAX_NAME_BYTES:
                raise Refusal(f"A file's name is too long: {name[:80]}...")
            if not path.endswith("/"):
                yield name, path
            elif depth > MAX_FOLDER_DEPTH:
                raise Refusal(f"Folders are nested more than {MAX_FOLDER_DEPTH} deep, the limit.")
            else:
                inside = {
                    f"{name}/{entry}": path + entry + ("/" if kind == "folder" else "")
                    for entry, kind in self.entries(path).items()
                    if kind != "link" and entry != ".git"
                }
                yield f"{name}/", path
                yield from self._files(inside, depth + 1)

    def _copy(self, path: str, target: Path, room: int) -> int:
        if path.endswith("/"):
            target.mkdir()
            return 0
        # Of data, videos and the like, the grader needs only to see that they are large.
        is_read = is_named_as_code(target.name) or is_archive(target.name)
        wanted, copied = room + 1 if is_read else MAX_TEXT_FILE_BYTES + 1, 0
        try:
            with self.open(path) as source, target.open("wb") as copy:
                while piece := source.read(min(MB, wanted - copied)):
                    copied += copy.write(piece)
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
            raise GraderFault(f"{path} cannot be unpacked ({error}). Download it again.") from None
        if copied > room:
            raise Refusal(
                f"The upload unpacks to more than {MAX_UNPACKED_BYTES // MB} MB, the limit."
            )
        return copied


class FolderStorage(Storage):
    def __init__(self, root: Path) -> None:
        super().__init__(root.name)
        self._root = root

    def entries(self, folder: str) -> dict[str, Kind]:
        with os.scandir(self._root / folder) as listing:
            return {each.name: _kind_of(each) for each in sorted(listing, key=lambda e: e.name)}

    def open(self, path: str) -> IO[bytes]:
        return (self._root / path).open("rb")


def _kind_of(entry: os.DirEntry[str]) -> Kind:
    if entry.is_dir(follow_symlinks=False):
        return "folder"
    return "file" if entry.is_file(follow_symlinks=False) else "link"


class ZipStorage(Storage):
    def __init__(self, path: Path, decoded: Callable[[str], str] = str) -> None:
        super().__init__(path.stem)
        try:
            self._archive = zipfile.ZipFile(path)
        except (zipfile.BadZipFile, ValueError, NotImplementedError):
            raise SetupError(
                f"{path} is neither a folder nor a complete zip. If it is a download, fetch it "
                "again; to grade one student's file, use rlgrade grade."
            ) from None
        self._members: dict[str, zipfile.ZipInfo] = {}
        for member in self._archive.infolist():
            name = member.filename.replace("\\", "/")
            steps = [step for step in name.split("/") if step not in ("", ".")]
            if ".." in steps or re.search(r"^/|(^|/)[A-Za-z]:", name):
                self.unsafe_paths.append(name)
            elif steps:
                slash = "/" if name.endswith("/") else ""
                self._members[decoded("/".join(steps)) + slash] = member
        self._paths = sorted(self._members)

    def entries(self, folder: str) -> dict[str, Kind]:
        found: dict[str, Kind] = {}
        for position in range(bisect_left(self._paths, folder), len(self._paths)):
            path = self._paths[position]
            if not path.startswith(folder):
                break
            name, slash, _ = path[len(folder) :].partition("/")
            is_link = stat.S_ISLNK(self._members[path].external_attr >> 16)
            if name:
                found[name] = "folder" if slash else "link" if is_link else "file"
        return dict(sorted(found.items()))

    def open(self, path: str) -> IO[bytes]:
        member = self._members[path]
        # The other methods cannot be unpacked a bounded piece at a time.
        if member.flag_bits & 1 or member.compress_type not in (
            zipfile.ZIP_STORED,
            zipfile.ZIP_DEFLATED,
        ):
            raise GraderFault(
                f"{path} has a password or unusual compression. Unzip the export, and grade that."
            )
        return self._archive.open(member)


def open_storage(export: Path) -> Storage:
    return FolderStorage(export) if export.is_dir() else ZipStorage(export)
