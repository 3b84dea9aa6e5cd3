"""The out folder's own copy of each submission, so that no export is needed twice."""

from __future__ import annotations

import hashlib
import posixpath
import zipfile
from collections.abc import Mapping
from contextlib import AbstractContextManager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote

from rlgrade.classroom.exports.storage import Storage, StoredFile, ZipStorage
from rlgrade.classroom.roster.students import ClassSubmission
from rlgrade.classroom.store.folder import OutFolder
from rlgrade.faults import GraderFault, SetupError
from rlgrade.files import is_disk_full
from rlgrade_core.upload.files import Refusal

# A zip cannot hold every name that a folder can.
_quoted = partial(quote, safe="/ ()", errors="surrogateescape")
_unquoted = partial(unquote, errors="surrogateescape")
_DOCUMENTS = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".png", ".jpg", ".jpeg", ".gif", ".heic")


class Digests(NamedTuple):
    """The digest of all of a submission's files, and of those that are no document or picture."""

    work: str
    code: str


def digests_of(storage: Storage, parts: Mapping[str, str]) -> Digests:
    """Reads a submission's files for their digests. Raises Refusal or GraderFault."""
    work, code = hashlib.sha256(), []
    for name, file in _files_of(storage, parts):
        work.update(f"{name}\n".encode())
        if name.endswith("/"):
            continue
        work.update(f"{file.size}\n".encode())
        own = hashlib.sha256()
        for piece in storage.pieces(file):
            work.update(piece)
            own.update(piece)
        if not name.lower().endswith(_DOCUMENTS):
            # The folders are left out, as a platform may name them after the upload.
            code.append((posixpath.basename(name), own.hexdigest()))
    code_digest = hashlib.sha256(ascii(sorted(code)).encode())
    return Digests(work.hexdigest()[:32], code_digest.hexdigest()[:32])


def keep_work(submission: ClassSubmission, storage: Storage, out: OutFolder) -> None:
    """Copies a submission into the folder. Sets its digests, or else its `refusal` or `damage`."""
    if not submission.parts:
        return
    try:
        digests = digests_of(storage, submission.parts)
        # Damage to a copy is mended by giving its export again.
        if digests_of_copy(digests.work, out) != digests:
            _write_zip(storage, submission.parts, draft := out.scratch / "work.zip")
            out.work.mkdir(mode=0o700, exist_ok=True)
            draft.replace(out.work / f"{digests.work}.zip")
        submission.work, submission.code = digests
    except Refusal as refusal:
        submission.refusal = str(refusal)
    except (GraderFault, OSError) as error:
        if is_disk_full(error):
            raise
        submission.damage = str(error)


def digests_of_copy(work: str, out: OutFolder) -> Digests | None:
    """The digests of a copy in the folder. None if it is gone or damaged."""
    with suppress(FileNotFoundError, SetupError, GraderFault, Refusal):
        copy = _open_copy(work, out)
        return digests_of(copy, copy.paths_in(""))
    return None


def kept_upload(submission: ClassSubmission, out: OutFolder) -> AbstractContextManager[Path]:
    """Unpacks the copy for the grader. If none could be made, it raises what prevented that."""
    if submission.refusal:
        raise Refusal(submission.refusal)
    if submission.damage:
        raise GraderFault(submission.damage)
    if not digests_of_copy(submission.work, out):
        raise GraderFault(
            f"Its copy in work/ is gone or damaged. Run rlgrade class on {submission.export} again."
        )
    copy = _open_copy(submission.work, out)
    return copy.upload(copy.paths_in(""), out.scratch)


def _open_copy(work: str, out: OutFolder) -> Storage:
    """Opens a copy by its digest. Raises FileNotFoundError, or SetupError if it is no zip."""
    return ZipStorage(out.work / f"{work}.zip", _unquoted)


def _files_of(storage: Storage, parts: Mapping[str, str]) -> list[tuple[str, StoredFile]]:
    """A submission's files, sorted by the names that they have in its copy."""
    return sorted((_quoted(name), file) for name, file in storage.files(parts).items())


def _write_zip(storage: Storage, parts: Mapping[str, str], target: Path) -> None:
    """Zips a submission without its files' times, so that it comes out the same every time."""
    with zipfile.ZipFile(target, "w") as archive:
        for name, file in _files_of(storage, parts):
            member = zipfile.ZipInfo(name)
            member.compress_type = zipfile.ZIP_DEFLATED
            member.external_attr = (0o40700 if name.endswith("/") else 0o100600) << 16
            with archive.open(member, "w") as copy:
                copy.writelines(storage.pieces(file))
