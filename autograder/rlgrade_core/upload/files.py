"""Collecting the files of an upload (a file, an archive or a folder) within stated limits."""

from __future__ import annotations

import importlib
import io
import os
import posixpath
import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import IO, Any

from rlgrade_core import OWN_PACKAGES
from rlgrade_core.upload.archive import FORMAT_ERRORS, DamagedZip, Zip, leaves_archive

MB = 1_000_000
MAX_FILES = 100_000
MAX_FILE_BYTES = 50 * MB
MAX_BYTES_READ = 150 * MB
MAX_ZIP_INDEX_BYTES = 20 * MB
MAX_TAR_BYTES = 1_000 * MB
MAX_FOLDER_DEPTH = 30
MAX_PATH_CHARACTERS = 1_000
MAX_ZIP_DEPTH = 4
MAX_TEXT_FILE_BYTES = 1 * MB

# Separates a zip's name from a path inside it.
INSIDE = "!/"
_CLUTTER = {"__MACOSX", "__pycache__", "site-packages", "node_modules", *OWN_PACKAGES}
_ENVIRONMENT_MARKS = {"pyvenv.cfg", "conda-meta"}
_ENVIRONMENT_FOLDERS = {
    *("bin", "include", "lib", "lib64", "share", "etc", "man", "ssl", "pkgs", "conda-meta"),
    *("Scripts", "Include", "Lib", "Library", "DLLs", "Tools"),
}
# Each with the module that unpacks it.
_TAR_ENDINGS = {".tar": "", ".tar.gz": "gzip", ".tgz": "gzip", ".tar.bz2": "bz2", ".tar.xz": "lzma"}
_CODE_NAME = re.compile(r"\.(pyw?|ipynb)(?![a-z])", re.IGNORECASE)


class Refusal(Exception):
    """The upload cannot be graded; the message tells its author why."""


def is_named_as_code(name: str) -> bool:
    return bool(_CODE_NAME.search(posixpath.basename(name)))


def is_archive(name: str) -> bool:
    return name.lower().endswith((".zip", *_TAR_ENDINGS))


def check_depth(depth: int) -> None:
    """Raises Refusal if a folder lies too deep in an upload."""
    if depth > MAX_FOLDER_DEPTH:
        raise Refusal(f"Folders are nested more than {MAX_FOLDER_DEPTH} deep, the limit.")


def _is_clutter(part: str) -> bool:
    return part in _CLUTTER or (part.startswith(".") and part not in (".", ".."))


class _IndexGuard:
    """A zip file that refuses a huge index, which would unpack to many times its size."""

    def __init__(self, file: IO[bytes]) -> None:
        self._read = file.read
        self.seek, self.tell, self.seekable = file.seek, file.tell, file.seekable
        self.index_is_read = False

    def read(self, size: int = -1) -> bytes:
        if size > MAX_ZIP_INDEX_BYTES and not self.index_is_read:
            raise Refusal(f"The upload holds more than {MAX_FILES:,} files, which is the limit.")
        return self._read(size)


class _TarGuard:
    """A tarball that gives only `room` more bytes, since tarfile reads any header whole."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.room = MB

    def read(self, size: int) -> bytes:
        self.room -= size
        if self.room < 0:
            raise ValueError("a header is too large")
        return self._file.read(size)


class Upload:
    """Walks an upload. Nothing is unpacked to disk and no link is followed."""

    def __init__(self, path: Path, open_zips: bool = True) -> None:
        self._path = path
        self._open_zips = open_zips
        self._files = 0
        self._bytes_read = self._tar_bytes = 0
        self.passed_over: list[str] = []
        self.unreadable: list[str] = []

    def __iter__(self) -> Iterator[tuple[str, bytes]]:
        """The name and content of each file that may hold code."""
        if self._path.is_dir():
            yield from self._folder(self._path, "", 0)
        else:
            yield from self._file(self._path, self._path.name)

    def _folder(self, folder: Path, prefix: str, depth: int) -> Iterator[tuple[str, bytes]]:
        check_depth(depth)
        entries = []
        with os.scandir(folder) as listing:
            for entry in listing:
                self._count(1)
                entries.append(entry)
        is_environment = any(entry.name in _ENVIRONMENT_MARKS for entry in entries)
        for entry in sorted(entries, key=lambda entry: entry.name):
            name = prefix + entry.name
            if _is_clutter(entry.name) or (is_environment and entry.name in _ENVIRONMENT_FOLDERS):
                continue
            try:
                if entry.is_dir(follow_symlinks=False):
                    yield from self._folder(Path(entry), name + "/", depth + 1)
                elif entry.is_file(follow_symlinks=False):
                    yield from self._file(Path(entry), name)
                else:
                    self.unreadable.append(f"{name} (a link, which is never followed)")
            except OSError as error:
                if is_named_as_code(str(error.filename)):
                    raise  # it may be the work, and must not become a zero
                self.unreadable.append(f"{name} ({error.strerror})")

    def _file(self, path: Path, name: str) -> Iterator[tuple[str, bytes]]:
        size = path.stat().st_size
        if self._is_wanted(name, size):
            with path.open("rb") as file:
                if is_archive(name):
                    prefix = "" if path == self._path else name + INSIDE
                    yield from self._archive(file, name, prefix, 1)
                else:
                    self._charge(name, size)
                    yield name, file.read(size)

    def _archive(
        self, file: IO[bytes], name: str, prefix: str, depth: int
    ) -> Iterator[tuple[str, bytes]]:
        if depth > MAX_ZIP_DEPTH:
            raise Refusal(f"Zips are nested more than {MAX_ZIP_DEPTH} deep, which is the limit.")
        members = self._zip if name.lower().endswith(".zip") else self._tar
        for inner, content in members(file, name, prefix):
            if is_archive(inner):
                yield from self._archive(io.BytesIO(content), inner, inner + INSIDE, depth + 1)
            else:
                yield inner, content

    def _zip(self, file: IO[bytes], name: str, prefix: str) -> Iterator[tuple[str, bytes]]:
        guard: Any = _IndexGuard(file)
        try:
            archive = Zip(guard)
            guard.index_is_read = True
            self._count(archive.size)
            for path in _without_clutter(archive.members, name):
                inner = prefix + posixpath.normpath(path)
                if archive.is_link(path):
                    target = self._unpacked(archive, path, path) or b""
                    _check_link(name, path, target[:4096].decode(errors="replace"))
                elif self._is_wanted(inner, archive.members[path].file_size):
                    content = self._unpacked(archive, path, inner)
                    if content is not None:
                        yield inner, content
        except (DamagedZip, OSError):
            self.unreadable.append(f"{name} (a zip that is damaged, cut off or has a password)")

    def _tar(self, file: IO[bytes], name: str, prefix: str) -> Iterator[tuple[str, bytes]]:
        """Yields a tarball's wanted files. It has no index, so it is read whole, then sifted."""
        import lzma
        import tarfile

        module = next(m for ending, m in _TAR_ENDINGS.items() if name.lower().endswith(ending))
        guard: Any = _TarGuard(importlib.import_module(module).open(file) if module else file)
        members: dict[str, bytes | str | None] = {}
        try:
            with tarfile.open(fileobj=guard, mode="r|") as archive:
                for member in archive:
                    self._count(1)
                    self._tar_bytes += member.offset_data - member.offset + member.size
                    if self._tar_bytes > MAX_TAR_BYTES:
                        raise Refusal(f"{name} unpacks to more than {MAX_TAR_BYTES // MB:,} MB.")
                    guard.room, inner = member.size + MB, prefix + posixpath.normpath(member.name)
                    members[member.name] = member.linkname if member.issym() else None
                    is_kept = member.isfile() and _without_clutter([member.name], name)
                    if is_kept and self._is_wanted(inner, member.size):
                        self._charge(inner, member.size)
                        members[member.name] = (archive.extractfile(member) or io.BytesIO()).read()
        except (*FORMAT_ERRORS, OSError, tarfile.TarError, lzma.LZMAError, MemoryError):
            self.unreadable.append(f"{name} (a tarball that is damaged or cut off)")
            return
        for path in _without_clutter(members, name):
            if isinstance(content := members[path], str):
                _check_link(name, path, content)
            elif content is not None:
                yield prefix + posixpath.normpath(path), content

    def _unpacked(self, archive: Zip, path: str, name: str) -> bytes | None:
        if not archive.is_ordinary(path):
            self.unreadable.append(f"{name} (unusual compression: make an ordinary zip)")
            return None
        member = archive.members[path]
        self._charge(name, max(member.file_size, member.compress_size))
        with archive.open(path) as file:
            return file.read(member.file_size)

    def _is_wanted(self, name: str, size: int) -> bool:
        if is_archive(name):
            return self._open_zips
        if is_named_as_code(name):
            return True
        is_text = posixpath.splitext(name)[1].lower() in ("", ".txt", ".json")
        if is_text and (size <= MAX_TEXT_FILE_BYTES or self._files <= 1):
            return True
        self.passed_over.append(name)
        return False

    def _count(self, files: int) -> None:
        self._files += files
        if self._files > MAX_FILES:
            raise Refusal(f"The upload holds more than {MAX_FILES:,} files, which is the limit.")

    def _charge(self, name: str, size: int) -> None:
        self._bytes_read += size
        if size > MAX_FILE_BYTES:
            raise Refusal(
                f"{name} is larger than {MAX_FILE_BYTES // MB} MB, which is the limit. "
                "Hand in only your code; in a notebook, clear the outputs."
            )
        if self._bytes_read > MAX_BYTES_READ:
            raise Refusal(
                f"The upload's code, notebooks and zips unpack to more than "
                f"{MAX_BYTES_READ // MB} MB, which is the limit."
            )


def _without_clutter(paths: Collection[str], archive: str) -> list[str]:
    """Those of an archive's files that may be the student's own."""
    environments = {
        path[:start]
        for path in paths
        for mark in _ENVIRONMENT_MARKS
        if (start := f"/{path}".find(f"/{mark}")) >= 0
    }
    kept = []
    for path in paths:
        if len(path) > MAX_PATH_CHARACTERS:
            raise Refusal(f"A path is longer than {MAX_PATH_CHARACTERS:,} letters, the limit.")
        parts = path.split("/")
        if leaves_archive(path):
            raise Refusal(f"{archive} has a path that leaves the zip: {path[:200]}")
        if path.endswith("/") or any(map(_is_clutter, parts)):
            continue
        check_depth(len(parts) - 1)
        if not any(
            part in _ENVIRONMENT_FOLDERS and "/".join([*parts[:end], ""]) in environments
            for end, part in enumerate(parts)
        ):
            kept.append(path)
    return kept


def _check_link(archive: str, link: str, target: str) -> None:
    if posixpath.normpath(posixpath.join(posixpath.dirname(link), target)).startswith(("/", "..")):
        raise Refusal(f"{archive} has a link that leaves the zip: {link[:200]}")
