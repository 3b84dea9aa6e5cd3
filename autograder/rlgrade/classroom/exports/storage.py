"""An export's files, in a folder or a zip. No link is followed."""

from __future__ import annotations

import os
import re
import tempfile
from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import IO, Literal, NamedTuple

from rlgrade.faults import GraderFault, SetupError
from rlgrade_core.upload.archive import DamagedZip, Zip, leaves_archive
from rlgrade_core.upload.files import (
    MAX_FILES,
    MAX_TEXT_FILE_BYTES,
    MB,
    Refusal,
    check_depth,
    is_archive,
    is_named_as_code,
)

MAX_UNPACKED_BYTES = 500 * MB
_MAX_NAME_BYTES = 255

EntryKind = Literal["file", "folder", "link"]


class StoredFile(NamedTuple):
    """A submission's file or folder: its path in the storage, and how many bytes of it count."""

    path: str
    size: int


class Storage(ABC):
    """A tree of files. Paths have forward slashes, and a folder's path ends in one."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.unsafe_paths: list[str] = []

    @abstractmethod
    def entries(self, folder: str) -> dict[str, EntryKind]:
        """What a folder holds, sorted by name."""

    @abstractmethod
    def size(self, path: str) -> int: ...

    @abstractmethod
    def open(self, path: str) -> AbstractContextManager[IO[bytes]]:
        """Opens a file. Raises GraderFault if it cannot be unpacked."""

    def holds(self, path: str) -> bool:
        folder = ""
        for name in path.rstrip("/").split("/"):
            if name not in self.entries(folder):
                return False
            folder += f"{name}/"
        return True

    def files(self, parts: Mapping[str, str]) -> dict[str, StoredFile]:
        """One submission's files and folders, by name. Raises Refusal if it is past the limits."""
        found: dict[str, StoredFile] = {}
        for name, path in self._walk(parts):
            size = 0 if path.endswith("/") else self.size(path)
            if not (is_named_as_code(name) or is_archive(name)):
                # Of data, videos and the like, the grader needs only to see that they are large.
                size = min(size, MAX_TEXT_FILE_BYTES + 1)
            found[name] = StoredFile(path, size)
            if len(found) > MAX_FILES:
                raise Refusal(f"The upload holds more than {MAX_FILES:,} files, the limit.")
        if sum(each.size for each in found.values()) > MAX_UNPACKED_BYTES:
            raise Refusal(
                f"The upload unpacks to more than {MAX_UNPACKED_BYTES // MB} MB, the limit."
            )
        return found

    def pieces(self, file: StoredFile) -> Iterator[bytes]:
        """A file's content, a megabyte at a time. A folder has none."""
        if not file.path.endswith("/"):
            with self.open(file.path) as source:
                for start in range(0, file.size, MB):
                    yield source.read(min(MB, file.size - start))

    @contextmanager
    def upload(self, parts: Mapping[str, str], scratch: Path) -> Iterator[Path]:
        """Unpacks one submission, and gives the file or folder that the grader takes."""
        with tempfile.TemporaryDirectory(dir=scratch) as folder:
            for name, file in self.files(parts).items():
                if name.endswith("/"):
                    Path(folder, name).mkdir()
                else:
                    with Path(folder, name).open("wb") as copy:
                        copy.writelines(self.pieces(file))
            yield Path(folder, *parts) if len(parts) == 1 else Path(folder)

    def paths_in(self, folder: str) -> dict[str, str]:
        """The path of each file and folder in a folder, by name. Links are left out."""
        return {
            name: f"{folder}{name}/" if kind == "folder" else folder + name
            for name, kind in self.entries(folder).items()
            if kind != "link"
        }

    def _walk(self, parts: Mapping[str, str], depth: int = 0) -> Iterator[tuple[str, str]]:
        for name, path in parts.items():
            if len(os.fsencode(name.rpartition("/")[2])) > _MAX_NAME_BYTES:
                raise Refusal(f"A file's name is too long: {name[:80]}...")
            if path.endswith("/"):
                check_depth(depth)
                yield f"{name}/", path
                inside = {f"{name}/{x}": p for x, p in self.paths_in(path).items() if x != ".git"}
                yield from self._walk(inside, depth + 1)
            else:
                yield name, path


class FolderStorage(Storage):
    def __init__(self, root: Path) -> None:
        super().__init__(root.name)
        self._root = root

    def entries(self, folder: str) -> dict[str, EntryKind]:
        with os.scandir(self._root / folder) as listing:
            return {each.name: _kind_of(each) for each in sorted(listing, key=lambda e: e.name)}

    def size(self, path: str) -> int:
        return (self._root / path).stat().st_size

    def open(self, path: str) -> IO[bytes]:
        return (self._root / path).open("rb")


def _kind_of(entry: os.DirEntry[str]) -> EntryKind:
    if entry.is_dir(follow_symlinks=False):
        return "folder"
    return "file" if entry.is_file(follow_symlinks=False) else "link"


class ZipStorage(Storage):
    """A zip's files. `decoded` turns a path in the zip into the one by which it is known here."""

    def __init__(self, path: Path, decoded: Callable[[str], str] = str) -> None:
        super().__init__(path.stem)
        try:
            self._zip = Zip(path)
        except DamagedZip:
            raise SetupError(
                f"{path} is neither a folder nor a complete zip. If it is a download, fetch it "
                "again; to grade one student's file, use rlgrade grade."
            ) from None
        self._members: dict[str, str] = {}
        for member in self._zip.members:
            steps = [step for step in member.split("/") if step not in ("", ".")]
            # On Windows, a drive's letter anywhere in it would lead out of the scratch folder.
            if leaves_archive(member) or any(re.match("[A-Za-z]:", step) for step in steps):
                self.unsafe_paths.append(member)
            elif steps:
                slash = "/" if member.endswith("/") else ""
                self._members[decoded("/".join(steps)) + slash] = member
        self._paths = sorted(self._members)

    def entries(self, folder: str) -> dict[str, EntryKind]:
        found: dict[str, EntryKind] = {}
        for position in range(bisect_left(self._paths, folder), len(self._paths)):
            path = self._paths[position]
            if not path.startswith(folder):
                break
            name, slash, _ = path[len(folder) :].partition("/")
            if slash:
                found[name] = "folder"
            elif name:
                found[name] = "link" if self._zip.is_link(self._members[path]) else "file"
        return dict(sorted(found.items()))

    def size(self, path: str) -> int:
        return self._zip.members[self._members[path]].file_size

    @contextmanager
    def open(self, path: str) -> Iterator[IO[bytes]]:
        member = self._members[path]
        if self._zip.has_password(member) or not self._zip.is_ordinary(member):
            raise GraderFault(
                f"{path} has a password or unusual compression. Unzip the export, and grade that."
            )
        try:
            with self._zip.open(member) as file:
                yield file
        except DamagedZip as error:
            raise GraderFault(f"{path} cannot be unpacked ({error}). Download it again.") from None


def open_storage(export: Path) -> Storage:
    return FolderStorage(export) if export.is_dir() else ZipStorage(export)
