"""The out folder's own copy of each submission, so that no export is needed twice."""

from __future__ import annotations

import hashlib
import shutil
import zipfile
import zlib
from contextlib import AbstractContextManager, suppress
from functools import partial
from pathlib import Path, PurePosixPath
from urllib.parse import quote, unquote

from rlgrade.classroom.record import OutFolder
from rlgrade.classroom.roster import Submission
from rlgrade.classroom.storage import Storage, ZipStorage
from rlgrade.faults import GraderFault
from rlgrade.files import is_disk_full
from rlgrade_core.upload.files import MB, Refusal

# A zip cannot hold every name that a folder can.
_quoted = partial(quote, safe="/ ()", errors="surrogateescape")
_unquoted = partial(unquote, errors="surrogateescape")
_DOCUMENTS = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".png", ".jpg", ".jpeg", ".gif", ".heic")


def keep_work(submission: Submission, storage: Storage, out: OutFolder) -> None:
    """Sets the submission's `work`, or else its `refusal` or `damage`."""
    if not submission.parts:
        return
    try:
        with storage.upload(submission.parts, out.scratch) as upload:
            files = _files_of(submission, upload)
            work = _digest(files)
            # Damage to a copy is mended by giving its export again.
            if not _is_sound(copy := out.work / f"{work}.zip"):
                _write_zip(files, out.scratch / copy.name)
                out.work.mkdir(mode=0o700, exist_ok=True)
                (out.scratch / copy.name).replace(copy)
            submission.work = work
    except Refusal as refusal:
        submission.refusal = str(refusal)
    except (GraderFault, OSError) as error:
        if is_disk_full(error):
            raise
        submission.damage = str(error)


def is_same_work(submission: Submission, upload: Path) -> bool:
    """Whether the submission's files, unpacked from an export, are those of its copy."""
    return _digest(_files_of(submission, upload)) == submission.work


def code_digest(submission: Submission, out: OutFolder) -> str:
    """The digest of its copy's files but documents and pictures. Empty if there is no copy."""
    with (
        suppress(FileNotFoundError, zipfile.BadZipFile, zlib.error),
        zipfile.ZipFile(out.work / f"{submission.work}.zip") as archive,
    ):
        files = []
        for member in archive.infolist():
            if member.is_dir() or member.filename.lower().endswith(_DOCUMENTS):
                continue
            digest = hashlib.sha256()
            with archive.open(member) as file:
                while piece := file.read(MB):
                    digest.update(piece)
            # The folders are left out, as a platform may name them after the upload.
            files.append((PurePosixPath(member.filename).name, digest.hexdigest()))
        return hashlib.sha256(ascii(sorted(files)).encode()).hexdigest()[:32]
    return ""


def _files_of(submission: Submission, upload: Path) -> dict[str, Path]:
    """By their names in the copy, in order."""
    top = upload.parent if len(submission.parts) == 1 else upload
    files = {
        _quoted(path.relative_to(top).as_posix()) + "/" * path.is_dir(): path
        for path in top.rglob("*")
    }
    return dict(sorted(files.items()))


def kept_upload(submission: Submission, out: OutFolder) -> AbstractContextManager[Path]:
    """The copy as the grader takes it. Raises what kept one from being made."""
    if submission.refusal:
        raise Refusal(submission.refusal)
    if submission.damage:
        raise GraderFault(submission.damage)
    if not _is_sound(copy := out.work / f"{submission.work}.zip"):
        raise GraderFault(
            f"Its copy in work/ is gone or damaged. Run rlgrade class on {submission.export} again."
        )
    storage = ZipStorage(copy, _unquoted)
    parts = {name: name + "/" * (kind == "folder") for name, kind in storage.entries("").items()}
    return storage.upload(parts, out.scratch)


def _is_sound(copy: Path) -> bool:
    try:
        with zipfile.ZipFile(copy) as archive:
            return archive.testzip() is None
    except (FileNotFoundError, zipfile.BadZipFile, zlib.error):
        return False


def _digest(files: dict[str, Path]) -> str:
    digest = hashlib.sha256()
    for name, path in files.items():
        digest.update(f"{name}\n".encode())
        if path.is_file():
            digest.update(f"{path.stat().st_size}\n".encode())
            with path.open("rb") as file:
                while piece := file.read(MB):
                    digest.update(piece)
    return digest.hexdigest()[:32]


def _write_zip(files: dict[str, Path], target: Path) -> None:
    """Without the files' times, so that it comes out the same every time."""
    with zipfile.ZipFile(target, "w") as archive:
        for name, path in files.items():
            member = zipfile.ZipInfo(name)
            member.compress_type = zipfile.ZIP_DEFLATED
            member.external_attr = (0o40700 if path.is_dir() else 0o100600) << 16
            with archive.open(member, "w") as copy:
                if path.is_file():
                    with path.open("rb") as file:
                        shutil.copyfileobj(file, copy)
