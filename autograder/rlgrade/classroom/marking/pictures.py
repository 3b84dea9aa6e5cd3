"""A picture without its metadata, which may name its author, their camera or their files."""

from __future__ import annotations

import re

from rlgrade_core.written.images import Image, content_of

_PNG_METADATA = (b"tEXt", b"zTXt", b"iTXt", b"eXIf", b"tIME")
# Comments and application segments, but for those that say how colours are coded.
_JPEG_METADATA = {0xFE, *range(0xE1, 0xF0)} - {0xE2, 0xEE}
_START_OF_SCAN = 0xDA
# Exif's entry for how a photograph is turned, in either byte order, and a segment with it alone.
_ORIENTATION = rb"\x01\x12\0\x03\0\0\0\x01\0([\x01-\x08])|\x12\x01\x03\0\x01\0\0\0([\x01-\x08])"
_ONLY_ORIENTATION = (
    b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0%b\0\0\0\0\0\0"
)
_SVG_METADATA = (
    rb"(?s)<!--.*?(?:-->|\Z)|<(metadata|title|desc)\b[^<>]*(?<!/)>.*?(?:</\1\s*>|\Z)"
    rb'|\s(?:sodipodi|inkscape):[\w-]+="[^"]*"'
)


def without_metadata(address: str) -> str:
    """The data address of a checked picture that looks the same, and says nothing else."""
    kind = address.removeprefix("data:image/").partition(";")[0]
    bare = {"png": _bare_png, "jpeg": _bare_jpeg}.get(kind, _bare_svg)
    return Image(kind, bare(content_of(address)), 0).address


def _bare_png(content: bytes) -> bytes:
    kept, start = [content[:8]], 8
    while start < len(content):
        end = start + 12 + int.from_bytes(content[start : start + 4], "big")
        if content[start + 4 : start + 8] not in _PNG_METADATA:
            kept.append(content[start:end])
        start = end
    return b"".join(kept)


def _bare_jpeg(content: bytes) -> bytes:
    kept, start = [content[:2]], 2
    while start + 4 < len(content) and content[start + 1] != _START_OF_SCAN:
        end = start + 2 + int.from_bytes(content[start + 2 : start + 4], "big")
        segment = content[start:end]
        if segment[1] not in _JPEG_METADATA:
            kept.append(segment)
        elif segment[4:8] == b"Exif" and (turned := re.search(_ORIENTATION, segment)):
            kept.append(_ONLY_ORIENTATION % (turned[1] or turned[2]))
        start = end
    return b"".join([*kept, content[start:]])


def _bare_svg(content: bytes) -> bytes:
    return re.sub(_SVG_METADATA, b"", content)
