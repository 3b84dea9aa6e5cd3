"""Writing a file so that a reader sees all of it or none of it."""

import errno
import json
import os
from pathlib import Path


def write_atomically(path: Path, content: bytes) -> None:
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(content)  # /dev/stdout and the like must not be replaced
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.write_bytes(content)
        partial.replace(path)
    except OSError as error:
        if partial.exists():
            partial.unlink()
        raise OSError(error.errno, error.strerror, str(path)) from None


def write_if_changed(path: Path, content: bytes) -> None:
    """Writes a file atomically, unless it has this content already."""
    if not (path.is_file() and path.read_bytes() == content):
        write_atomically(path, content)


def is_disk_full(error: BaseException) -> bool:
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def as_json(data: object) -> bytes:
    """Compact JSON, on one line that ends in a newline."""
    return json.dumps(data, separators=(",", ":")).encode() + b"\n"
